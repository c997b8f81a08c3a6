// What a function had besides its code when it was last read: see trace/property.h.
//
// It is read after every pass, so a row is put into words only when its fingerprint has changed.
#pragma once

#include "engine/trace/property.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>

namespace llvm {
class Function;
class MachineBasicBlock;
class MachineFunction;
class raw_ostream;
} // namespace llvm

namespace cglens::record {

class MachineShadow;

class PropertyShadow {
public:
  /// The rows that have changed. `machine` is null while the function is IR.
  std::vector<trace::Property> read(const llvm::Function &function, MachineShadow *machine);

private:
  using Table = trace::Property::Table;
  /// Writes a row's value. For a row that is not there, it writes nothing.
  using Spell = llvm::function_ref<void(llvm::raw_ostream &)>;
  struct Row {
    std::uint64_t print = 0; ///< 0 stands for no row.
    std::uint64_t spelling = 0;
  };

  void take(Row &row, trace::Property key, std::uint64_t print, Spell spell);
  /// The calls come in the same order at each reading.
  void named(Table table, const char *name, std::uint64_t print, Spell spell);
  void flag(Table table, const char *name, bool set);
  void number(Table table, const char *name, std::int64_t value, std::int64_t usual = 0);
  /// Rows from 0 up to `count`, or with `downwards` from -1.
  template <class Print, class SpellOne>
  void numbered(std::vector<Row> &rows, Table table, std::size_t count, Print print, SpellOne spell,
                bool downwards = false);
  void addBlock(llvm::raw_ostream &out, const llvm::MachineBasicBlock *block);

  void readFunction(const llvm::MachineFunction &function);
  void readFrame(const llvm::MachineFunction &function);
  void readFrameObjects(const llvm::MachineFunction &function);
  void readRegisters(const llvm::MachineFunction &function);
  void readPools(const llvm::MachineFunction &function);
  void readTarget(const llvm::MachineFunction &function);

  std::vector<Row> named_;
  std::vector<Row> objects_;
  std::vector<Row> fixedObjects_;
  std::vector<Row> registers_;
  std::vector<Row> hints_;
  std::vector<Row> constants_;
  std::vector<Row> jumpTables_;
  std::string targetText_;
  std::map<std::string, std::string> target_;
  // Of the reading that is under way.
  MachineShadow *machine_ = nullptr;
  std::size_t nextNamed_ = 0;
  std::vector<trace::BlockId> blocks_;
  std::vector<trace::Property> changed_;
};

} // namespace cglens::record
