; RUN: llc -mtriple=x86_64-linux-gnu -O2 -experimental-debug-variable-locations=false %s
; "copied" is a parameter that lives in memory, and "last" comes after every instruction but the return.
define void @places(ptr %slot, i32 %n) nounwind !dbg !3 {
entry:
  %home = load ptr, ptr %slot, !dbg !8
    #dbg_declare(ptr %home, !5, !DIExpression(), !8)
  store i32 %n, ptr %home, !dbg !8
    #dbg_value(i32 5, !6, !DIExpression(), !8)
  ret void, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "places.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "places", file: !1, line: 1, type: !4, unit: !0, spFlags: DISPFlagDefinition | DISPFlagOptimized)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "copied", arg: 1, scope: !3, file: !1, line: 1, type: !7)
!6 = !DILocalVariable(name: "last", scope: !3, file: !1, line: 2, type: !7)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DILocation(line: 2, scope: !3)
