#include "engine/trace/storage/schema.h"

#include "engine/trace/note.h"
#include "engine/trace/records.h"

#include <set>

namespace cglens::trace {
namespace {

using Shape = StoredType::Shape;

std::string seriesOf(std::uint8_t series) {
  return series == 0 ? "" : fmt::format(", a difference in series {}", series);
}

/// A variant has no name, and goes by the path that first leads to it.
void dumpType(const Schema &schema, std::uint32_t index, const std::string &path,
              std::set<std::uint32_t> &done, std::string &text) {
  const StoredType &type = schema.types[index];
  if (type.shape == Shape::Plain || !done.insert(index).second)
    return;
  if (type.shape == Shape::List || type.shape == Shape::Optional)
    return dumpType(schema, type.members[0].type, path, done, text);
  const std::string name = type.shape == Shape::Variant ? path : type.name;
  text += fmt::format("{} {}{}\n", spelling(type.shape), name, seriesOf(type.series));
  for (std::size_t place = 0; place < type.members.size(); ++place) {
    const StoredType::Member &member = type.members[place];
    const std::string &held = schema.types[member.type].name;
    if (type.shape == Shape::Enum)
      text += fmt::format("  {} {}\n", place, member.name);
    else if (!member.family.empty()) // Kinds are found by name, and so have no place.
      text += fmt::format("  {} of {}: {}\n", member.name, member.family, held);
    else
      text += fmt::format("  {} {}{}{}\n", place, member.name.empty() ? "" : member.name + ": ",
                          held, seriesOf(member.series));
  }
  if (type.shape != Shape::Enum)
    for (const StoredType::Member &member : type.members)
      dumpType(schema, member.type, name + "." + member.name, done, text);
}

} // namespace

const Schema &ownSchema() {
  static const Schema Own = [] {
    SchemaBuilder builder;
    Schema schema{.runRecord = builder.add<RunRecord>(),
                  .functionRecord = builder.add<FunctionRecord>(),
                  .event = builder.add<Event>()};
    builder.add<InputFile>();
    builder.add<Note>();
    schema.types = builder.types();
    return schema;
  }();
  return Own;
}

std::string dump(const Schema &schema) {
  std::set<std::uint32_t> done;
  std::string text;
  dumpType(schema, schema.runRecord, "RunRecord", done, text);
  dumpType(schema, schema.functionRecord, "FunctionRecord", done, text);
  for (std::uint32_t index = 0; index < schema.types.size(); ++index)
    dumpType(schema, index, {}, done, text);
  return text;
}

} // namespace cglens::trace
