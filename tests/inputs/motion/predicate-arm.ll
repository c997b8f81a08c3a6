; RUN: llc -mtriple=armv7a-none-eabihf -mcpu=cortex-a8 -O2 %s
; SHOWS: The one store of short is predicated, as are both arms of either. The six stores of long stay behind a branch.
define void @short(i32 %a, ptr %p, ptr %q) {
entry:
  %zero = icmp eq i32 %a, 7
  br i1 %zero, label %then, label %done
then:
  store volatile i32 %a, ptr %p
  br label %done
done:
  store volatile i32 %a, ptr %q
  store volatile i32 %a, ptr %q
  store volatile i32 %a, ptr %q
  ret void
}

define void @either(i32 %a, ptr %p, ptr %q, i16 %b) {
entry:
  %zero = icmp eq i32 %a, 7
  br i1 %zero, label %then, label %else
then:
  store volatile i32 %a, ptr %p
  br label %done
else:
  store volatile i16 %b, ptr %p
  br label %done
done:
  store volatile i32 %a, ptr %q
  store volatile i32 %a, ptr %q
  store volatile i32 %a, ptr %q
  ret void
}

define void @long(i32 %a, ptr %p, ptr %q) {
entry:
  %zero = icmp eq i32 %a, 7
  br i1 %zero, label %then, label %done
then:
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  store volatile i32 %a, ptr %p
  br label %done
done:
  store volatile i32 %a, ptr %q
  store volatile i32 %a, ptr %q
  store volatile i32 %a, ptr %q
  ret void
}
