// The names of rows are those of MIR, where it has one.
#include "engine/record/shadow/property_shadow.h"

#include "engine/record/llvm_version.h"
#include "engine/record/shadow/fingerprint.h"
#include "engine/record/shadow/machine_shadow.h"

#include <llvm/CodeGen/MIRYamlMapping.h>
#include <llvm/CodeGen/MachineConstantPool.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineJumpTableInfo.h>
#include <llvm/CodeGen/RegisterBank.h>

namespace cglens::record {

namespace {

using llvm::raw_ostream;

template <class Range, class Add> std::uint64_t printOfAll(const Range &range, Add add) {
  Fingerprint print;
  for (const auto &element : range)
    add(print, element);
  return print.value();
}

const llvm::TargetRegisterInfo *registersOf(const llvm::MachineFunction &function) {
  return function.getSubtarget().getRegisterInfo();
}

void spellAttributes(raw_ostream &out, const llvm::Function &function) {
  const llvm::AttributeList attributes = function.getAttributes();
  llvm::ListSeparator comma;
  for (const unsigned index : attributes.indexes())
    if (const std::string text = attributes.getAsString(index); text.empty())
      continue;
    else if (index == llvm::AttributeList::FunctionIndex)
      out << comma << text;
    else if (index == llvm::AttributeList::ReturnIndex)
      out << comma << "result " << text;
    else
      out << comma << "argument " << index << ' ' << text;
}

void spellObject(raw_ostream &out, const llvm::MachineFrameInfo::StackObject &object) {
  if (object.Size == ~0ULL)
    return; // It is dead.
  out << (object.isSpillSlot ? "spill slot, " : "");
  if (object.Alloca != nullptr && object.Alloca->hasName())
    out << "%" << object.Alloca->getName() << ", ";
  out << "size " << object.Size << ", alignment " << object.Alignment.value() << ", offset "
      << object.SPOffset;
  if (object.StackID != 0)
    out << ", stack " << unsigned{object.StackID};
  out << (object.isImmutable ? ", immutable" : "") << (object.isAliased ? ", aliased" : "");
}

} // namespace

void PropertyShadow::take(Row &row, trace::Property key, std::uint64_t print, Spell spell) {
  row.print = print;
  llvm::raw_string_ostream out(key.value);
  if (print != 0)
    spell(out);
  key.blocks = std::exchange(blocks_, {});
  Fingerprint spelling;
  for (const trace::BlockId block : key.blocks)
    spelling.add(block.index());
  const std::uint64_t now =
      key.value.empty() ? 0 : spelling.add(llvm::StringRef(key.value)).value();
  if (std::exchange(row.spelling, now) != now)
    changed_.push_back(std::move(key));
}

void PropertyShadow::named(Table table, const char *name, std::uint64_t print, Spell spell) {
  if (nextNamed_ == named_.size())
    named_.emplace_back();
  if (Row &row = named_[nextNamed_++]; row.print != print)
    take(row, {.table = table, .name = name}, print, spell);
}

void PropertyShadow::flag(Table table, const char *name, bool set) {
  named(table, name, set ? 1 : 0, [](raw_ostream &out) { out << "true"; });
}

void PropertyShadow::number(Table table, const char *name, std::int64_t value, std::int64_t usual) {
  named(table, name, static_cast<std::uint64_t>(value ^ usual),
        [&](raw_ostream &out) { out << value; });
}

template <class Print, class SpellOne>
void PropertyShadow::numbered(std::vector<Row> &rows, Table table, std::size_t count, Print print,
                              SpellOne spell, bool downwards) {
  rows.resize(std::max(rows.size(), count));
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const int which = downwards ? ~static_cast<int>(index) : static_cast<int>(index);
    if (const std::uint64_t now = index < count ? print(which) : 0; rows[index].print != now)
      take(rows[index], {table, which}, now, [&](raw_ostream &out) { spell(out, which); });
  }
  rows.resize(count);
}

void PropertyShadow::addBlock(raw_ostream &out, const llvm::MachineBasicBlock *block) {
  if (const trace::BlockId id = machine_->knownIdOf(block)) {
    out << trace::NumberHole;
    blocks_.push_back(id);
  } else {
    out << "no block";
  }
}

void PropertyShadow::readFunction(const llvm::MachineFunction &function) {
  const llvm::MachineRegisterInfo &registers = function.getRegInfo();
  constexpr Table Own = Table::Function;
  named(Own, "properties", function.getProperties().Properties.to_ullong(),
        [&](raw_ostream &out) { function.getProperties().print(out); });
  number(Own, "alignment", static_cast<std::int64_t>(function.getAlignment().value()), 1);
  flag(Own, "exposesReturnsTwice", function.exposesReturnsTwice());
  flag(Own, "hasWinCFI", function.hasWinCFI());
  flag(Own, "callsEHReturn", function.callsEHReturn());
  flag(Own, "callsUnwindInit", function.callsUnwindInit());
  flag(Own, "hasEHScopes", function.hasEHScopes());
  flag(Own, "hasEHFunclets", function.hasEHFunclets());
  flag(Own, "isOutlined", function.isOutlined());
  flag(Own, "debugInstrRef", function.useDebugInstrRef());
  CGLENS_SINCE(21, flag(Own, "hasEHContTarget", function.hasEHContTarget()));
  CGLENS_SINCE(20, flag(Own, "hasFakeUses", function.hasFakeUses()));
  number(Own, "debugValueSubstitutions", std::ssize(function.DebugValueSubstitutions));
  number(Own, "callSites", function.getCallSitesInfo().size());
  named(Own, "liveins",
        printOfAll(registers.liveins(),
                   [](Fingerprint &print, const auto &one) {
                     print.add(one.first.id(), one.second.id());
                   }),
        [&](raw_ostream &out) {
          for (llvm::ListSeparator comma; const auto &[physical, copy] : registers.liveins()) {
            out << comma << llvm::printReg(physical, registersOf(function));
            if (copy.isValid())
              out << " in " << llvm::printReg(copy);
          }
        });
  named(Own, "calleeSavedRegisters",
        printOfAll(registers.UpdatedCSRs, [](Fingerprint &print, unsigned reg) { print.add(reg); }),
        [&](raw_ostream &out) {
          for (llvm::ListSeparator comma; const unsigned reg : registers.UpdatedCSRs)
            if (reg != 0 || registers.UpdatedCSRs.size() == 1)
              out << comma << llvm::printReg(reg, registersOf(function));
        });
}

void PropertyShadow::readFrame(const llvm::MachineFunction &function) {
  const llvm::MachineFrameInfo &frame = function.getFrameInfo();
  constexpr Table Own = Table::Frame;
  const auto points = [&](const char *name, const auto &blocks) {
    named(Own, name,
          printOfAll(blocks, [](Fingerprint &print, const auto *block) { print.add(block); }),
          [&](raw_ostream &out) {
            for (llvm::ListSeparator comma; const llvm::MachineBasicBlock *block : blocks)
              addBlock(out << comma, block);
          });
  };
  points("savePoint", version::savePoints(frame));
  points("restorePoint", version::restorePoints(frame));
  number(Own, "stackSize", static_cast<std::int64_t>(frame.getStackSize()));
  number(Own, "offsetAdjustment", frame.getOffsetAdjustment());
  number(Own, "maxAlignment", static_cast<std::int64_t>(frame.getMaxAlign().value()), 1);
  number(Own, "maxCallFrameSize",
         frame.isMaxCallFrameSizeComputed() ? static_cast<std::int64_t>(frame.getMaxCallFrameSize())
                                            : -1,
         -1);
  number(Own, "localFrameSize", frame.getLocalFrameSize());
  number(Own, "localFrameObjects", frame.getLocalFrameObjectCount());
  number(Own, "cvBytesOfCalleeSavedRegisters", frame.getCVBytesOfCalleeSavedRegisters());
  number(Own, "stackProtector", frame.getStackProtectorIndex(), -1);
  number(Own, "functionContext", frame.getFunctionContextIndex(), -1);
  flag(Own, "isFrameAddressTaken", frame.isFrameAddressTaken());
  flag(Own, "isReturnAddressTaken", frame.isReturnAddressTaken());
  flag(Own, "hasStackMap", frame.hasStackMap());
  flag(Own, "hasPatchPoint", frame.hasPatchPoint());
  flag(Own, "adjustsStack", frame.adjustsStack());
  flag(Own, "hasCalls", frame.hasCalls());
  flag(Own, "hasOpaqueSPAdjustment", frame.hasOpaqueSPAdjustment());
  flag(Own, "hasVAStart", frame.hasVAStart());
  flag(Own, "hasMustTailInVarArgFunc", frame.hasMustTailInVarArgFunc());
  flag(Own, "hasTailCall", frame.hasTailCall());
  flag(Own, "isCalleeSavedInfoValid", frame.isCalleeSavedInfoValid());
  named(Own, "savedRegisters",
        printOfAll(frame.getCalleeSavedInfo(),
                   [](Fingerprint &print, const llvm::CalleeSavedInfo &one) {
                     print.add(llvm::MCRegister(one.getReg()).id(), one.getFrameIdx(),
                               one.isRestored());
                   }),
        [&](raw_ostream &out) {
          for (llvm::ListSeparator comma;
               const llvm::CalleeSavedInfo &one : frame.getCalleeSavedInfo())
            out << comma << llvm::printReg(one.getReg(), registersOf(function))
                << (one.isRestored() ? "" : " (not restored)");
        });
}

void PropertyShadow::readFrameObjects(const llvm::MachineFunction &function) {
  const llvm::MachineFrameInfo &frame = function.getFrameInfo();
  const auto objectAt = [&](int index) -> const auto & {
    return frame.Objects[static_cast<std::size_t>(index - frame.getObjectIndexBegin())];
  };
  const auto print = [&](int index) {
    const auto &object = objectAt(index);
    return Fingerprint()
        .add(object.Size, object.SPOffset, object.Alignment.value(), object.StackID, object.Alloca,
             object.isImmutable, object.isAliased, object.isSpillSlot)
        .value();
  };
  const auto spell = [&](raw_ostream &out, int index) { spellObject(out, objectAt(index)); };
  numbered(objects_, Table::FrameObject, static_cast<std::size_t>(frame.getObjectIndexEnd()), print,
           spell);
  numbered(fixedObjects_, Table::FrameObject, frame.getNumFixedObjects(), print, spell, true);
}

void PropertyShadow::readRegisters(const llvm::MachineFunction &function) {
  const llvm::MachineRegisterInfo &registers = function.getRegInfo();
  const auto at = [](int index) {
    return llvm::Register::index2VirtReg(static_cast<unsigned>(index));
  };
  // When they all go at once, this one row says so.
  flag(Table::Function, "hasVirtualRegisters", registers.getNumVirtRegs() != 0);
  if (registers.getNumVirtRegs() == 0) {
    registers_.clear();
    hints_.clear();
  }
  const bool flagged = version::hasRegisterFlags(function);
  numbered(
      registers_, Table::Register, registers.getNumVirtRegs(),
      [&](int index) {
        const llvm::Register reg = at(index);
        return Fingerprint()
            .add(registers.getRegClassOrRegBank(reg).getOpaqueValue(),
                 registers.getType(reg).getUniqueRAWLLTData(),
                 flagged ? version::flagsOf(reg, function).size() : 0)
            .value();
      },
      [&](raw_ostream &out, int index) {
        const llvm::Register reg = at(index);
        if (registers.getRegClassOrRegBank(reg).isNull())
          out << '_';
        else
          out << llvm::printRegClassOrBank(reg, registers, registersOf(function));
        if (registers.getType(reg).isValid())
          out << '(' << registers.getType(reg) << ')';
        for (const llvm::StringRef one : version::flagsOf(reg, function))
          out << ' ' << one;
      });
  numbered(
      hints_, Table::Hint,
      std::min<std::size_t>(registers.getNumVirtRegs(), registers.RegAllocHints.size()),
      [&](int index) -> std::uint64_t {
        const auto &[kind, hints] = registers.RegAllocHints[at(index)];
        return hints.empty() ? 0
                             : kind + printOfAll(hints, [](Fingerprint &print, llvm::Register reg) {
                                 print.add(reg.id());
                               });
      },
      [&](raw_ostream &out, int index) {
        const auto &[kind, hints] = registers.RegAllocHints[at(index)];
        for (llvm::ListSeparator comma; const llvm::Register reg : hints)
          out << comma << llvm::printReg(reg, registersOf(function));
        if (kind != 0)
          out << " (the target's kind " << kind << ')';
      });
}

void PropertyShadow::readPools(const llvm::MachineFunction &function) {
  const std::vector<llvm::MachineConstantPoolEntry> &pool =
      function.getConstantPool()->getConstants();
  numbered(
      constants_, Table::Constant, pool.size(),
      [&](int index) {
        return Fingerprint().add(pool[index].Val.ConstVal, pool[index].getAlign().value()).value();
      },
      [&](raw_ostream &out, int index) {
        if (pool[index].isMachineConstantPoolEntry())
          pool[index].Val.MachineCPVal->print(out);
        else
          pool[index].Val.ConstVal->printAsOperand(out, /*PrintType=*/true,
                                                   machine_->slotTracker());
        out << ", alignment " << pool[index].getAlign().value();
      });

  const llvm::MachineJumpTableInfo *info = function.getJumpTableInfo();
  const auto tables = info != nullptr ? llvm::ArrayRef(info->getJumpTables())
                                      : llvm::ArrayRef<llvm::MachineJumpTableEntry>();
  number(Table::Function, "jumpTableKind",
         info != nullptr ? static_cast<int>(info->getEntryKind()) : -1, -1);
  numbered(
      jumpTables_, Table::JumpTable, tables.size(),
      [&](int index) {
        return printOfAll(tables[index].MBBs, [&](Fingerprint &print, const auto *block) {
          print.add(machine_->knownIdOf(block).index());
        });
      },
      [&](raw_ostream &out, int index) {
        for (llvm::ListSeparator comma; const llvm::MachineBasicBlock *block : tables[index].MBBs)
          addBlock(out << comma, block);
      });
}

// A target shows what it keeps only as YAML. Each key at the top of that is a row.
void PropertyShadow::readTarget(const llvm::MachineFunction &function) {
  std::unique_ptr<llvm::yaml::MachineFunctionInfo> info(
      function.getTarget().convertFuncInfoToYAML(function));
  if (!info)
    return;
  llvm::SmallString<1024> text;
  llvm::raw_svector_ostream out(text);
  llvm::yaml::Output yaml(out);
  yaml << info;
  if (text == targetText_)
    return;
  targetText_ = text.str();
  std::map<std::string, std::string> rows;
  std::string *value = nullptr;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    if (!line.empty() && llvm::isAlpha(line.front())) {
      value = &rows[line.split(':').first.str()];
      line = line.split(':').second;
    }
    if (value != nullptr && line != "...")
      for (const llvm::StringRef word : llvm::split(line, ' '))
        if (!word.empty())
          *value += (value->empty() ? "" : " ") + word.str();
  }
  for (const auto &[name, former] : target_)
    if (!rows.contains(name))
      changed_.push_back({.table = Table::Target, .name = name});
  for (const auto &[name, now] : rows)
    if (target_[name] != now)
      changed_.push_back({.table = Table::Target, .value = now, .name = name});
  target_ = std::move(rows);
}

std::vector<trace::Property> PropertyShadow::read(const llvm::Function &function,
                                                  MachineShadow *machine) {
  machine_ = machine;
  nextNamed_ = 0;
  named(Table::Function, "attributes",
        Fingerprint().add(function.getAttributes().getRawPointer()).value(),
        [&](raw_ostream &out) { spellAttributes(out, function); });
  if (machine != nullptr)
    for (const auto part : {&PropertyShadow::readFunction, &PropertyShadow::readFrame,
                            &PropertyShadow::readFrameObjects, &PropertyShadow::readRegisters,
                            &PropertyShadow::readPools, &PropertyShadow::readTarget})
      (this->*part)(machine->function());
  return std::exchange(changed_, {});
}

} // namespace cglens::record
