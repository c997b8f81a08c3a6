// Tries each copy of a private layout on an object that LLVM has made from known parts: the parts
// must turn up in the members that are named for them.
#include "engine/record/llvm_version.h"
#include "engine/record/probes/dynamic_class.h"
#include "engine/record/probes/features.h"
#include "engine/record/probes/private_layouts.h"

#include <llvm/CodeGen/ResourcePriorityQueue.h>
#include <llvm/CodeGen/SchedulerRegistry.h>
#include <llvm/CodeGen/SelectionDAGISel.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/TargetParser/Host.h>

namespace cglens::record {

void runDagScheduler(
    llvm::ScheduleDAGSDNodes *, llvm::SelectionDAG *,
    llvm::MachineBasicBlock
        *) asm("_ZN4llvm18ScheduleDAGSDNodes3RunEPNS_12SelectionDAGEPNS_17MachineBasicBlockE");

namespace {

/// The layouts are the same for all targets, so any that makes DAGs will do.
llvm::TargetMachine *makeAnyTarget(const std::string &preferred) {
  std::vector<llvm::Triple> triples{llvm::Triple(preferred)};
  for (int number = 1; number <= llvm::Triple::LastArchType; ++number)
    triples.emplace_back(
        llvm::Triple::getArchTypeName(static_cast<llvm::Triple::ArchType>(number)));
  for (const llvm::Triple &triple : triples)
    if (std::string error; const llvm::Target *target = llvm::TargetRegistry::lookupTarget(
                               version::asPartTriple(triple), error))
      return target->createTargetMachine(version::asTriple(triple), "", "", {}, std::nullopt);
  return nullptr;
}

struct Selector : llvm::SelectionDAGISel {
  using SelectionDAGISel::SelectionDAGISel;
  void Select(llvm::SDNode *) override {}
};

/// A function whose one DAG copies a register to another. The checks' process ends without
/// freeing it.
struct Specimen {
  llvm::LLVMContext context;
  llvm::Module module{"specimen", context};
  llvm::TargetMachine &target;
  llvm::MachineModuleInfo machineModule{static_cast<version::CodeGenerator *>(&target)};
  llvm::MachineFunction &function = makeFunction();
  const llvm::TargetSubtargetInfo &subtarget = function.getSubtarget();
  llvm::MachineBasicBlock *block = function.CreateMachineBasicBlock();
  Selector selector{target};
  llvm::SelectionDAG &dag = *selector.CurDAG;
  llvm::MVT type = subtarget.getTargetLowering()->getPointerTy(module.getDataLayout());
  llvm::SDValue value;

  llvm::MachineFunction &makeFunction() {
    module.setDataLayout(target.createDataLayout());
    return machineModule.getOrCreateMachineFunction(
        *llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
                                llvm::Function::ExternalLinkage, "specimen", module));
  }

  explicit Specimen(const std::string &triple = llvm::sys::getProcessTriple())
      : target(*makeAnyTarget(triple)) {
    selector.MF = dag.MF = &function;
    selector.TLI = dag.TLI = subtarget.getTargetLowering();
    selector.TII = subtarget.getInstrInfo();
    dag.TSI = subtarget.getSelectionDAGInfo();
    dag.Context = &context;
    const auto newRegister = [&] {
      return function.getRegInfo().createVirtualRegister(dag.TLI->getRegClassFor(type));
    };
    value = dag.getCopyFromReg(dag.getEntryNode(), {}, newRegister(), type);
    dag.setRoot(dag.getCopyToReg(value.getValue(1), {}, newRegister(), value));
  }

  template <class Create> llvm::ScheduleDAGSDNodes *scheduler(Create create) {
    return create(&selector, llvm::CodeGenOptLevel::Default);
  }
};

Specimen &specimen() {
  static Specimen &only = *new Specimen;
  return only;
}

template <class Layout> Layout &viewOf(void *object, std::size_t skew) {
  return *reinterpret_cast<Layout *>(static_cast<char *>(object) + skew);
}

std::string unless(bool fits, const char *type) {
  return fits ? ""
              : std::string("LLVM " LLVM_VERSION_STRING " lays ") + type +
                    " out in a way that cglens does not know";
}

/// A new one points at its own storage, which marks its place beyond doubt.
template <class T, unsigned Size> bool isNew(const llvm::SmallVector<T, Size> &list) {
  return list.empty() && list.capacity() == Size && list.isSmall();
}

template <class Object> bool isOfType(const Object *object, llvm::StringRef name) {
  return object != nullptr && llvm::StringRef(DynamicClass(*object).name()).contains(name);
}

bool queueFits(const ScheduleDAGRRList &scheduler, bool tracksPressure) {
  const Specimen &made = specimen();
  auto &queue = static_cast<RegReductionPQBase &>(*scheduler.available);
  llvm::SUnit unit;
  queue.push(&unit);
  const std::size_t classes = tracksPressure ? scheduler.TRI->getNumRegClasses() : 0;
  return queue.queue == std::vector{&unit} && queue.tracksPressure == tracksPressure &&
         queue.function == &made.function && queue.instructions == scheduler.TII &&
         queue.registers == scheduler.TRI && queue.scheduler == &scheduler &&
         queue.lowering == (tracksPressure ? made.dag.TLI : nullptr) && queue.sethiUllman.empty() &&
         queue.pressure.size() == classes && queue.limit.size() == classes;
}

bool listSchedulerFits(void *object, bool forParallelism, std::size_t skew) {
  const auto &scheduler = viewOf<ScheduleDAGRRList>(object, skew);
  return isNew(scheduler.interferences) && scheduler.blockingRegisters.empty() &&
         scheduler.pending.empty() && scheduler.needLatency == forParallelism &&
         isOfType(scheduler.hazards, "Hazard") && isOfType(scheduler.available, "_ls_rr_sort") &&
         queueFits(scheduler, forParallelism);
}

bool registerDefsFit(std::size_t skew) {
  Specimen &made = specimen();
  struct {
    RegDefIter walk;
    std::array<std::uintptr_t, 16> beyond{};
  } room;
  const llvm::SUnit unit(made.value.getNode(), 0);
  const auto &scheduler =
      viewOf<ScheduleDAGSDNodes>(made.scheduler(llvm::createSourceListDAGScheduler), 0);
  RegDefIter *walk = &viewOf<RegDefIter>(&room, skew);
  beginRegisterDefs(walk, &unit, &scheduler);
  const bool began = room.walk.node == made.value.getNode() && room.walk.type == made.type;
  nextRegisterDef(walk);
  return began && room.walk.node == nullptr && room.beyond == decltype(room.beyond){};
}

CGLENS_CHECK(dagSchedulers, DagSchedulers) {
  Specimen &made = specimen();
  llvm::ScheduleDAGSDNodes *object = made.scheduler(llvm::createSourceListDAGScheduler);
  runDagScheduler(object, &made.dag, made.block);
  const auto &scheduler = viewOf<ScheduleDAGSDNodes>(object, skew);
  return unless(scheduler.block == made.block && scheduler.dag == &made.dag &&
                    scheduler.itineraries == made.subtarget.getInstrItineraryData() &&
                    scheduler.sequence.size() == 2 &&
                    scheduler.sequence[0]->getNode() == made.value.getNode(),
                "ScheduleDAGSDNodes");
}

CGLENS_CHECK(listSchedulers, ListSchedulers) {
  return unless(
      listSchedulerFits(specimen().scheduler(llvm::createSourceListDAGScheduler), false, skew) &&
          listSchedulerFits(specimen().scheduler(llvm::createILPListDAGScheduler), true, skew),
      "ScheduleDAGRRList or its queue");
}

CGLENS_CHECK(listReasons, ListReasons) {
  if (!version::IsKnown)
    return "they repeat rules that have not been held against LLVM " LLVM_VERSION_STRING "'s";
  return unless(registerDefsFit(skew), "RegDefIter");
}

CGLENS_CHECK(fastScheduler, FastScheduler) {
  const auto &scheduler =
      viewOf<ScheduleDAGFast>(specimen().scheduler(llvm::createFastDAGScheduler), skew);
  return unless(isNew(scheduler.stack) && scheduler.liveRegisterCount == 0, "ScheduleDAGFast");
}

CGLENS_CHECK(vliwScheduler, VliwScheduler) {
#ifdef NDEBUG
  Specimen &host = specimen();
#else // Its queue asserts that the target can form packets.
  static Specimen host("hexagon");
  if (!host.target.getTargetTriple().getArchName().starts_with("hexagon"))
    return "";
#endif
  const auto &scheduler =
      viewOf<ScheduleDAGVLIW>(host.scheduler(llvm::createVLIWDAGScheduler), skew);
  return unless(isOfType(scheduler.available, "ResourcePriorityQueue") && scheduler.pending.empty(),
                "ScheduleDAGVLIW");
}

CGLENS_CHECK(dagDebugValues, DagDebugValues) {
  constexpr unsigned Order = 0x1234;
  constexpr unsigned Slot = 0x56;
  Specimen &made = specimen();
  llvm::DIBuilder builder(made.module);
  llvm::DIFile *file = builder.createFile("specimen", "");
  builder.createCompileUnit(llvm::dwarf::DW_LANG_C, file, "", false, "", 0);
  llvm::DISubprogram *scope = builder.createFunction(file, "specimen", "", file, 1, nullptr, 1);
  llvm::DILocalVariable *variable = builder.createAutoVariable(scope, "x", file, 1, nullptr);
  llvm::DIExpression *expression = builder.createExpression();
  const llvm::DebugLoc location(llvm::DILocation::get(made.context, 1, 1, scope));

  const auto &onNode = viewOf<SDDbgValue>(
      made.dag.getDbgValue(variable, expression, made.value.getNode(), 1, true, location, Order),
      skew);
  const auto &onSlot = viewOf<SDDbgValue>(
      made.dag.getFrameIndexDbgValue(variable, expression, Slot, false, location, Order), skew);
  const bool fits =
      onNode.operandCount == 1 && onNode.variable == variable && onNode.expression == expression &&
      onNode.location.get() == location.get() && onNode.order == Order && onNode.indirect &&
      !onSlot.indirect && !onNode.invalid && !onNode.emitted &&
      onNode.operands->kind == SDDbgOperand::Node &&
      onNode.operands->node == made.value.getNode() && onNode.operands->result == 1 &&
      onSlot.operands->kind == SDDbgOperand::FrameIndex && onSlot.operands->number == Slot;
  if (!fits)
    return unless(false, "SDDbgValue");
  // Deleting its node marks it as invalid, and not as emitted.
  made.dag.DbgInfo->add(reinterpret_cast<llvm::SDDbgValue *>(const_cast<SDDbgValue *>(&onNode)),
                        false);
  made.dag.DbgInfo->erase(made.value.getNode());
  return unless(onNode.invalid && !onNode.emitted, "SDDbgValue");
}

} // namespace
} // namespace cglens::record
