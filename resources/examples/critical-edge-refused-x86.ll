; RUN: llc -mtriple=x86_64-linux-gnu -O2 -disable-cgp %s
; SHOWS: In computed_goto, phi-node-elimination asks to split the critical edge bb.0 -> bb.2. The indirect branch cannot be analysed, so the split is refused and the PHI's copy stays in bb.0 (3 -> 3 blocks).

declare i32 @work(i32)

define i32 @computed_goto(ptr %where, i32 %value) nounwind {
entry:
  indirectbr ptr %where, [label %slow, label %join]
slow:
  %worked = call i32 @work(i32 %value)
  br label %join
join:
  %result = phi i32 [ %value, %entry ], [ %worked, %slow ]
  ret i32 %result
}
