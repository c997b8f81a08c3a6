// From IR to units to instructions. The expected facts are those of each example's SHOWS line.
#include "tests/support/tools.h"

#include "views/thing.h"

namespace cglens::test {
namespace {

QJsonValue stepsOf(const QString &path, const QString &kind) {
  return cglensJson({"steps", path, "--kind", kind})["steps"];
}

QJsonValue scheduleAt(const QString &path, const QString &step) {
  return cglensJson({"show", path, "--at", step, "--view", "schedule"});
}

/// The opcodes of a pass's last region in their final order, less the copies.
QString orderAfter(const QString &name, const QString &pass) {
  const QJsonValue schedule = scheduleAt(example(name), "after:" + pass);
  QStringList opcodes;
  for (const QJsonValue unit : schedule["final_order"].toArray())
    opcodes << column(schedule["units"][unit.toInt()]["nodes"]);
  opcodes.removeIf([](const QString &opcode) {
    return opcode.startsWith("Copy") || opcode == "COPY" || opcode == "KILL";
  });
  return opcodes.join(' ');
}

} // namespace

TEST_CASE("a glue chain is one unit that lists its opcodes top first") {
  const QJsonValue units = cglensJson({"show", example("sdag-call-glue-chain-x86.ll"), "--at",
                                       "after:x86-isel", "--view", "schedule"})["units"];
  CHECK(units.toArray().size() == 6);
  CHECK(column(units[3]["nodes"]) ==
        QStringList{"CopyToReg", "CopyToReg", "CALL64pcrel32", "ADJCALLSTACKUP64", "CopyFromReg"});
  CHECK(column(units[5]["nodes"]) == QStringList{"ADJCALLSTACKDOWN64"});
  CHECK(units[3]["preds"][column(units[3]["preds"], "unit").indexOf("5")]["kind"] == "order");
}

TEST_CASE("units and edges carry the itinerary's latencies") {
  std::map<QString, QJsonValue> units;
  for (const QJsonValue unit : cglensJson({"show", example("sdag-itinerary-latency-cortex-a9.ll"),
                                           "--at", "after:arm-isel", "--view", "schedule"})["units"]
                                   .toArray())
    units[unit["nodes"][0].toString()] = unit;
  CHECK(units["VDIVS"]["latency"] == 16);
  CHECK(units["VADDS"]["latency"] == 5);
  CHECK(units["VMULS"]["latency"] == 6);
  QStringList edges = column(units["VMULS"]["preds"], "latency");
  edges.sort();
  CHECK(edges == QStringList{"15", "4"});
}

TEST_CASE("the scheduler's ways round a live register are steps") {
  const auto stepsOf = [](const char *name, const char *kind) {
    return cglensJson({"steps", example(name), "--kind", kind})["steps"];
  };
  const QJsonValue clone = stepsOf("sdag-eflags-clone-x86.ll", "sched.clone").toArray().at(0);
  CHECK((clone["original"] == 2 && clone["unit"] == 9));
  CHECK(
      column(stepsOf("sdag-eflags-unfold-load-x86.ll", "sched.unfold").toArray().at(0)["units"]) ==
      QStringList{"9", "10"});
  CHECK(
      column(
          stepsOf("sdag-eflags-cross-class-copy-x86.ll", "sched.copy").toArray().at(0)["units"]) ==
      QStringList{"7", "8"});
}

TEST_CASE("each scheduler and strategy gives its example's order under its own name") {
  const auto [name, pass, picker,
              order] = GENERATE(table<const char *, const char *, const char *, const char *>({
      {"sdag-source-order-cortex-a9.ll", "arm-isel", "source", "VDIVS VADDS VSQRTS VNMLSS"},
      {"sdag-list-burr-cortex-a9.ll", "arm-isel", "list-burr", "VADDS VDIVS VSQRTS VNMLSS"},
      {"sdag-list-hybrid-cortex-a9.ll", "arm-isel", "list-hybrid", "VSQRTS VDIVS VADDS VNMLSS"},
      {"sdag-list-ilp-cortex-a9.ll", "arm-isel", "list-ilp", "VDIVS VSQRTS VADDS VNMLSS"},
      {"sdag-fast-cortex-a9.ll", "arm-isel", "fast", "VDIVS VADDS VSQRTS VNMLSS"},
      {"sdag-itinerary-latency-cortex-a9.ll", "arm-isel", "list-hybrid", "VDIVS VADDS VMULS"},
      {"sdag-vliw-top-down-hexagon.ll", "hexagon-isel", "vliw-td",
       "L2_loadri_io L2_loadri_io A2_tfrsi M2_mpyi"},
      {"sdag-eflags-backtrack-x86.ll", "x86-isel", "source",
       "SUB32rr CMOV32rr CMOV32rr XOR32rr SUB32rr CMOV32rr"},
      {"misched-hide-load-latency-cortex-a55.ll", "machine-scheduler", "GenericScheduler",
       "LDRWui LDRWui MADDWrrr MADDWrrr"},
      {"misched-vliw-hexagon.ll", "machine-scheduler", "HexagonConvergingVLIWScheduler",
       "L2_loadri_io L2_loadri_io A2_tfrsi M2_mpyi"},
      {"misched-keep-order-ppc.ll", "machine-scheduler", "PPCPreRASchedStrategy",
       "LWZ MULLW LWZ XORI OR"},
      {"misched-hoist-load-riscv.ll", "machine-scheduler", "RISCVPreRAMachineSchedStrategy",
       "LW LW MULW"},
      {"misched-occupancy-amdgpu.ll", "machine-scheduler", "GCNMaxOccupancySchedStrategy",
       "FLAT_LOAD_DWORD FLAT_LOAD_DWORD V_MUL_LO_U32_e64"},
      {"postmisched-reorder-cortex-a55.ll", "postmisched", "AArch64PostRASchedStrategy",
       "MOVZXi LDRXui"},
      {"postmisched-hoist-load-ppc.ll", "postmisched", "PPCPostRASchedStrategy", "LWZ LWZ MULLW"},
      {"postmisched-decoder-groups-systemz.ll", "postmisched", "SystemZPostRASchedStrategy",
       "MS LHI X OR"},
      {"post-ra-list-sched-cortex-a8.ll", "post-RA-sched", "LatencyPriorityQueue",
       "LDRi12 LDRi12 MUL EORrr"},
  }));
  INFO(name);
  CHECK_THAT(orderAfter(name, pass).toStdString(), Catch::StartsWith(order));
  int picks = 0;
  for (const QJsonValue pick : stepsOf(example(name), "sched.pick").toArray())
    if (pick["pass"] == pass) {
      CHECK((pick["strategy"] == picker || pick["scheduler"] == picker));
      CHECK(pick["reason"] != "unknown");
      ++picks;
    }
  CHECK(picks > 3);
}

TEST_CASE("linearize emits its nodes with no units and no picks") {
  const QString path = example("sdag-linearize-cortex-a9.ll");
  CHECK(!column(stepsOf(path, "sched.pick"), "pass").contains("arm-isel"));
  CHECK(column(stepsOf(path, "sched.emit"), "summary")
            .join(' ')
            .contains(QRegularExpression("VDIVS.*VADDS.*VSQRTS.*VNMLSS")));
}

TEST_CASE("a backtrack names the pick that it takes back and the register that forced it") {
  const QJsonValue backtrack =
      stepsOf(example("sdag-eflags-backtrack-x86.ll"), "sched.backtrack")[0];
  CHECK(column(backtrack["units"]) == QStringList{"9"});
  CHECK(column(backtrack["pending"], "register") == QStringList{"$eflags"});
}

TEST_CASE("a hazard that costs no-ops is recorded with them") {
  const QString path = example("post-ra-list-no-ops-ppc.mir");
  const QByteArray expected = run("llc-22", runFlags(path) + QStringList{path, "-o", "-"}).out;
  REQUIRE(expected.count("NOP") == 2);
  CHECK(stepsOf(path, "sched.region")[0]["no_ops"] == 2);
  CHECK(stepsOf(path, "sched.pick")[1]["stall"]["obstacle"] == "hazard");
}

TEST_CASE("building units is told as clustering and leaving out and gluing and joining") {
  const QString path = example("sdag-load-cluster-arm.ll");
  QStringList kinds = column(stepsOf(path, "sched"), "kind");
  kinds.removeDuplicates();
  CHECK(kinds == QStringList{"sched.cluster", "sched.passive", "sched.glue", "sched.build",
                             "sched.pick", "sched.emit", "sched.region"});
  const QJsonValue cluster = stepsOf(path, "sched.cluster")[0];
  CHECK(column(cluster["offsets"]) == QStringList{"4", "8", "12"});
  CHECK(cluster["inferred"] == true);
  const QJsonValue unit = scheduleAt(path, "after:arm-isel")["units"][2];
  CHECK(column(unit["nodes"]) == QStringList{"LDRi12", "LDRi12", "LDRi12"});
  CHECK(unit["latency"] == 3);
}

TEST_CASE("a node links to its IR instruction and to what it was emitted as") {
  const QString path = example("sdag-call-glue-chain-x86.ll");
  CHECK(column(stepsOf(path, "dag.phase"), "phase") ==
        QStringList{"build", "combine", "legalize-types", "legalize-vectors", "legalize", "combine",
                    "select"});
  CHECK(column(stepsOf(path, "dag.rewrite"), "summary")
            .filter(" add is selected as ADD32rr")
            .size() == 1);
  const QJsonValue nodes =
      cglensJson({"show", path, "--at", "after:x86-isel", "--view", "dag"})["nodes"];
  const QJsonValue add = nodes[column(nodes, "opcode").indexOf("ADD32rr")];
  CHECK(add["ir"] == "%s = add i32 %r, %a");
  const QJsonValue code = cglensJson(
      {"show", path, "--at", "after:x86-isel", "--view", "listing"})["blocks"][0]["instructions"];
  CHECK(code[column(code, "opcode").indexOf("ADD32rr")]["node_id"] == add["id"]);
}

TEST_CASE("each debug value is placed with its reason") {
  const auto placed = [](const QString &path) {
    QStringList all;
    for (const QJsonValue step : stepsOf(path, "sched.dbg-value").toArray())
      all << step["summary"].toString().section('"', 1, 1) + " " + step["placement"].toString();
    return all;
  };
  CHECK(placed(example("sdag-dbg-value-source-order-x86.ll")) ==
        QStringList{"second after-node", "first after-node", "seven source-order"});
  const QStringList others = placed(input("debug-value-places.ll"));
  CHECK(others.value(0) == "copied byval-parameter");
  CHECK(others.contains("last before-terminator"));
}

TEST_CASE("a latency says where it came from") {
  const auto sources = [](const QString &path, const QString &step) {
    const QJsonValue units = scheduleAt(path, step)["units"];
    QStringList all = column(units, "latency_source");
    for (const QJsonValue unit : units.toArray())
      all << column(unit["preds"], "latency_source");
    return all;
  };
  CHECK(sources(example("sdag-call-glue-chain-x86.ll"), "after:x86-isel").contains("forced"));
  CHECK(sources(example("sdag-itinerary-latency-cortex-a9.ll"), "after:arm-isel")
            .contains("itinerary"));
  CHECK(sources(example("misched-vliw-hexagon.ll"), "after:machine-scheduler")
            .contains("target-adjustment"));

  // The machine model's figure is also what llvm-mca reports.
  const QJsonValue units = scheduleAt(example("misched-hide-load-latency-cortex-a55.ll"),
                                      "after:machine-scheduler")["units"];
  const QString report = run("llvm-mca-22", {"-mtriple=aarch64", "-mcpu=cortex-a55",
                                             writeFile("mul.s", "mul w0, w1, w2")})
                             .out;
  const int expected = report.section("Instructions:\n", 1).simplified().section(' ', 1, 1).toInt();
  REQUIRE(expected > 1);
  CHECK((units[4]["nodes"][0] == "MADDWrrr" && units[4]["latency"] == expected &&
         units[4]["latency_source"] == "machine-model"));

  const QString liveOut = writeFile(
      "live-out.ll", "; RUN: llc -mtriple=armv7a-none-eabihf -mcpu=cortex-a9 %s\n"
                     "define i32 @f(ptr %p, i1 %c) {\n %v = load volatile i32, ptr %p\n br i1 %c, "
                     "label %a, label %b\n"
                     "a:\n store volatile i32 0, ptr %p\n br label %b\nb:\n ret i32 %v\n}\n");
  CHECK(sources(liveOut, stepsOf(liveOut, "sched.build")[0]["index"].toVariant().toString())
            .contains("live-out-discount"));
}

} // namespace cglens::test
