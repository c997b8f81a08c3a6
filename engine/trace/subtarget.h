// All that a reader needs to know of a CPU, so that no reader needs LLVM.
#pragma once

#include "engine/trace/fields.h"
#include "engine/trace/ids.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace cglens::trace {

struct Register {
  std::string name;
  /// Two registers alias when they share a unit. A copy moves the first unit to the first, and so
  /// on, so one that spans several lanes is listed as often.
  std::vector<std::uint32_t> units;
  /// The register that DWARF names it by: itself or one that contains it. 0 if there is none.
  PhysicalRegister dwarfRegister;
  std::uint32_t bits = 0; ///< 0 if it is not known.
  std::string
      assemblyName; ///< Such as "sp" for X2. Empty if `name` has it already, or it is not known.
  bool constant = false; ///< It always reads the same, as a zero register does.
  CGLENS_FIELDS(Register, name, units, dwarfRegister, bits, assemblyName, constant);

  bool overlaps(const Register &other) const {
    return std::ranges::find_first_of(units, other.units) != units.end();
  }
};

struct Resource {
  std::string name;
  std::uint32_t units = 0;
  std::int32_t bufferSize = 0;
  CGLENS_FIELDS(Resource, name, units, bufferSize);
};

struct ResourceUse {
  std::uint32_t resource = 0;
  std::uint32_t cycles = 0;
  CGLENS_FIELDS(ResourceUse, resource, cycles);
};

struct SchedClass {
  std::uint32_t microOps = 0; ///< 0 for a class that LLVM resolves instruction by instruction.
  std::uint32_t latency = 0;
  std::vector<ResourceUse> uses;
  CGLENS_FIELDS(SchedClass, microOps, latency, uses);
};

struct SchedModel {
  std::uint32_t issueWidth = 0;
  std::uint32_t microOpBuffer = 0; ///< 0 or 1 on an in-order CPU.
  std::uint32_t loadLatency = 0;
  bool hasItineraries = false;
  std::vector<Resource> resources;
  std::vector<SchedClass> classes;
  CGLENS_FIELDS(SchedModel, issueWidth, microOpBuffer, loadLatency, hasItineraries, resources,
                classes);
};

struct Subtarget {
  std::string cpu;
  std::string features;
  std::vector<Register> registers;
  std::vector<std::string> subRegisters;
  PhysicalRegister stackPointer;
  SchedModel model;
  /// Its instructions come with their lanes and behaviour, and its units in order. Not in format 1.
  bool answersFlow = false;
  CGLENS_FIELDS(Subtarget, cpu, features, registers, subRegisters, stackPointer, model,
                answersFlow);
};

} // namespace cglens::trace
