; RUN: llc -mtriple=x86_64-linux-gnu -O2 %s
; SHOWS: In x86-isel, the combiner turns the udiv by 16 into a shift. Then one MOV64rm covers the load and its whole address, a + 8*i + 24.

define i64 @select_address(ptr %a, i64 %i) {
  %row = getelementptr i64, ptr %a, i64 %i
  %place = getelementptr i8, ptr %row, i64 24
  %value = load i64, ptr %place
  %result = udiv i64 %value, 16
  ret i64 %result
}
