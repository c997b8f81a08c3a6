; RUN: llc -mtriple=aarch64 -mcpu=cortex-a57 -O2 -aarch64-enable-atomic-cfg-tidy=0 %s
; SHOWS: early-ifcvt turns the branch of cheap into a select. It leaves that of dear, whose division would lengthen the critical path past the threshold.
define i32 @cheap(i32 %a, i32 %b) {
entry:
  %less = icmp slt i32 %a, %b
  br i1 %less, label %then, label %done
then:
  %sum = add i32 %a, %b
  br label %done
done:
  %r = phi i32 [ %sum, %then ], [ %a, %entry ]
  ret i32 %r
}

define i32 @dear(i32 %a, i32 %b) {
entry:
  %less = icmp slt i32 %a, %b
  br i1 %less, label %then, label %done
then:
  %quotient = sdiv i32 %a, %b
  br label %done
done:
  %r = phi i32 [ %quotient, %then ], [ %a, %entry ]
  ret i32 %r
}
