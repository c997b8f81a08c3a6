#include "engine/trace/storage/dialect.h"

#include "engine/trace/storage/allowance.h"
#include "engine/trace/storage/damage.h"

#include <span>

namespace cglens::trace {
namespace {

using Shape = StoredType::Shape;

constexpr std::array KindsOfFormat1{"input",
                                    "pass",
                                    "crash",
                                    "code.edit",
                                    "block.create",
                                    "block.split",
                                    "block.merge",
                                    "block.move",
                                    "block.erase",
                                    "edge.add",
                                    "edge.remove",
                                    "edge.transfer",
                                    "sched.build",
                                    "sched.pick",
                                    "sched.backtrack",
                                    "sched.clone",
                                    "sched.unfold",
                                    "sched.copy",
                                    "sched.region",
                                    "debug.history",
                                    "dag.phase",
                                    "dag.rewrite",
                                    "sched.cluster",
                                    "sched.passive",
                                    "sched.glue",
                                    "sched.emit",
                                    "sched.dbg-value",
                                    "sched.move",
                                    "block.duplicate",
                                    "edge.redirect",
                                    "update.terminator",
                                    "update.phi",
                                    "update.live-ins",
                                    "update.probability",
                                    "update.liveness",
                                    "update.dominators",
                                    "value.replace",
                                    "value.fold-phi",
                                    "rewrite",
                                    "edge.split",
                                    "edge.refuse",
                                    "branch.too-far",
                                    "wait.insert",
                                    "reg.coalesce",
                                    "reg.assign",
                                    "reg.evict",
                                    "reg.unassign",
                                    "reg.split",
                                    "reg.spill",
                                    "reg.spill-avoided",
                                    "reg.remat",
                                    "reg.fold",
                                    "reg.dead-def",
                                    "reg.shrink",
                                    "reg.separate",
                                    "bench.edit",
                                    "bench.scan"};

msgpack::object_array &arrayIn(msgpack::object &value) {
  if (value.type != msgpack::type::ARRAY)
    throw msgpack::type_error();
  return value.via.array;
}

} // namespace

Dialect::Dialect() {
  for (const char *kind : KindsOfFormat1)
    addKind(kind, {});
}

Dialect::Dialect(Schema schema) : schema_(std::move(schema)), foreign_(schema_ != ownSchema()) {
  const auto typeAt = [&](std::uint32_t index) -> const StoredType & {
    require(index < schema_.types.size(), "its schema names a type that it lacks");
    return schema_.types[index];
  };
  for (const StoredType &type : schema_.types) {
    for (const StoredType::Member &member : type.members)
      typeAt(member.type);
    require((type.shape != Shape::List && type.shape != Shape::Optional) ||
                type.members.size() == 1,
            "its schema has a list of nothing");
    // An optional adds no level to a record, so a chain of them could go round for ever.
    require(type.shape != Shape::Optional || typeAt(type.members[0].type).shape != Shape::Optional,
            "its schema has an optional of an optional");
  }
  for (const std::uint32_t root : {schema_.runRecord, schema_.functionRecord, schema_.event})
    require(typeAt(root).shape == Shape::Variant, "its schema lacks a list of records");
  for (const StoredType::Member &kind : typeAt(schema_.event).members)
    addKind(kind.name, kind.family);
}

void Dialect::addKind(std::string_view kind, std::string_view family) {
  Kind &added = kinds_.emplace_back(Kind{{std::string(kind), std::string(family)}});
  const std::vector<KindName> &known = knownKinds();
  if (const auto own = std::ranges::find(known, kind, &KindName::kind); own != known.end()) {
    added.own = own - known.begin();
    added.name.familyName = own->family;
  }
  for (int number = 0; number <= static_cast<int>(Family::Last); ++number)
    if (spelling(static_cast<Family>(number)) == added.name.familyName)
      added.name.family = static_cast<Family>(number);
}

void DifferenceResolver::resolveNumber(msgpack::object &value, std::uint8_t series) {
  last_[series] += Deltas::differenceIn(value.is_nil() ? 0 : value.as<std::uint32_t>());
  value = msgpack::object(last_[series]);
}

void DifferenceResolver::resolveFields(msgpack::object_array &fields, const StoredType &type,
                                       msgpack::zone &zone) {
  require(fields.size <= type.members.size(), "a record has more fields than its schema");
  // A difference of nothing at the end is left out, but the number that it stands for is wanted.
  if (std::any_of(type.members.begin() + fields.size, type.members.end(),
                  [](const StoredType::Member &member) { return member.series != 0; })) {
    const std::size_t count = type.members.size();
    Allowance::charge(count * sizeof(msgpack::object));
    auto *all =
        static_cast<msgpack::object *>(zone.allocate_align(count * sizeof(msgpack::object)));
    std::uninitialized_default_construct_n(all, count);
    std::copy_n(fields.ptr, fields.size, all);
    fields = {static_cast<std::uint32_t>(count), all};
  }
  for (std::uint32_t place = 0; place < fields.size; ++place)
    if (const StoredType::Member &member = type.members[place]; member.series != 0)
      resolveNumber(fields.ptr[place], member.series);
    else
      resolve(fields.ptr[place], member.type, zone);
}

void DifferenceResolver::resolve(msgpack::object &value, std::uint32_t index, msgpack::zone &zone) {
  const StoredType &type = schema_.types[index];
  if (value.is_nil())
    return;
  if (type.shape == Shape::Id && type.series != 0) {
    resolveNumber(value, type.series);
  } else if (type.shape == Shape::Optional) {
    resolve(value, type.members[0].type, zone);
  } else if (type.shape == Shape::List) {
    for (msgpack::object &element : std::span(arrayIn(value).ptr, arrayIn(value).size))
      resolve(element, type.members[0].type, zone);
  } else if (type.shape == Shape::Struct) {
    resolveFields(arrayIn(value), type, zone);
  } else if (type.shape == Shape::Variant) {
    const msgpack::object_array &pair = arrayIn(value);
    require(pair.size == 2 && pair.ptr[0].as<std::size_t>() < type.members.size(),
            "a record is of no kind in its schema");
    resolve(pair.ptr[1], type.members[pair.ptr[0].as<std::size_t>()].type, zone);
  }
}

} // namespace cglens::trace
