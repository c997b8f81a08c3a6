#include "views/registers/liveness/liveness_scene.h"

#include "engine/analysis/registers/liveness.h"
#include "engine/analysis/registers/range_index.h"
#include "views/registers/liveness/lane_memory.h"
#include "views/registers/liveness/range_lanes.h"
#include "views/registers/range_listing.h"

namespace cglens::views {
namespace {

using analysis::Span;
using analysis::Value;
using trace::LivenessSource;

struct UseListing {
  RangeListing rows;
  std::vector<std::pair<Value, std::size_t>> uses = rows.uses();
};

/// Spans that touch make one stroke.
std::vector<Stroke> strokesOf(Value value, const std::vector<Span> &spans,
                              const UseListing &listing) {
  const auto uses =
      std::ranges::equal_range(listing.uses, value, {}, &std::pair<Value, std::size_t>::first);
  std::vector<Stroke> strokes;
  bool liveOut = false;
  for (const Span &span : spans) {
    const auto rows = listing.rows.rowsOf(span);
    if (!rows)
      continue;
    const auto [first, last] = *rows;
    const bool goesOn = !strokes.empty() && first == strokes.back().lastRow + (liveOut ? 1 : 0) &&
                        liveOut == !span.from;
    if (!goesOn)
      strokes.push_back({first, last});
    Stroke &stroke = strokes.back();
    if (goesOn && span.from)
      stroke.glyphs.pop_back(); // It is written anew by its last reader.
    stroke.lastRow = last;
    liveOut = !span.to;
    stroke.glyphs.emplace_back(first, span.isDeadDef() ? Glyph::DeadDef
                                      : span.from      ? Glyph::Def
                                                       : Glyph::LiveIn);
    for (auto use = std::ranges::upper_bound(uses, std::pair(value, first));
         use != uses.end() && use->second < last + (liveOut ? 1 : 0); ++use)
      stroke.glyphs.emplace_back(use->second, Glyph::Use);
    if (span.to && !span.isDeadDef())
      stroke.glyphs.emplace_back(last, Glyph::Kill);
  }
  return strokes;
}

Track trackOf(Value value, const replay::Cursor &cursor, const analysis::Liveness &liveness) {
  const LivenessSource source = liveness.sourceOf(value);
  Track track{.thing = value,
              .label = qt(nameOf(value, cursor.state(), cursor.names())),
              .home = qt(homeOf(value, cursor.state(), cursor.names())),
              .computed = source == LivenessSource::None};
  if (value.kind == Value::Kind::Virtual)
    track.variable = qt(cursor.timeline().derived<analysis::RangeIndex>().nameOf(
        trace::VirtualRegister(value.number)));
  track.tooltip =
      track.label + (track.variable.isEmpty() ? "" : " (" + track.variable + ")") +
      (track.home.isEmpty() ? "" : " in " + track.home) +
      (track.computed ? "\nComputed by cglens" : "\nLLVM's " + qt(analysis::nameOf(source)));
  if (!track.home.isEmpty())
    track.colour = track.home.startsWith('$') ? &Theme::green : &Theme::amber;
  else if (value.kind == Value::Kind::Physical)
    track.colour = &Theme::teal;
  track.home.remove("%stack");
  if (track.home.startsWith('.'))
    track.home.replace(0, 1, "slot ");
  return track;
}

/// The registers that the step is about, each in one lane with what it was before the step.
std::vector<Track> subjectTracks(const replay::Cursor &cursor, const analysis::Liveness &liveness,
                                 const UseListing &listing) {
  std::vector<Track> tracks;
  const std::vector<Value> subjects = analysis::registersOf(cursor.step(), cursor.before());
  if (subjects.empty())
    return tracks;
  analysis::LiveRanges before = analysis::livenessOf(cursor.timeline(), cursor.before()).ranges;
  for (const Value value : subjects) {
    Track track = trackOf(value, cursor, liveness);
    track.subject = true;
    for (const Stroke &stroke : strokesOf(value, before[value], listing))
      track.strokes.push_back({stroke.firstRow, stroke.lastRow, {}, true});
    if (const auto now = liveness.ranges.find(value); now != liveness.ranges.end())
      std::ranges::move(strokesOf(value, now->second, listing), std::back_inserter(track.strokes));
    if (!track.strokes.empty() && std::ranges::count(tracks, track.thing, &Track::thing) == 0)
      tracks.push_back(std::move(track));
  }
  return tracks;
}

} // namespace

Scene livenessScene(const replay::Cursor &cursor, const SceneOptions &options) {
  const analysis::Liveness liveness = analysis::livenessOf(cursor.timeline(), cursor.state());
  const UseListing listing{{cursor, options}};
  const CodeLines &code = listing.rows.code();
  Rows rows = listing.rows.rows();
  std::vector<Track> tracks = subjectTracks(cursor, liveness, listing);
  const std::optional<std::size_t> focus = rowOf(placeOf(cursor), rows);
  const auto subjects = std::ssize(tracks);
  for (const auto &[value, spans] : liveness.ranges) {
    if (std::ranges::count(tracks.begin(), tracks.begin() + subjects, Thing(value), &Track::thing) >
        0)
      continue;
    if (std::vector<Stroke> strokes = strokesOf(value, spans, listing); !strokes.empty())
      tracks.emplace_back(trackOf(value, cursor, liveness)).strokes = std::move(strokes);
  }
  std::sort(tracks.begin() + subjects, tracks.end(), [](const Track &one, const Track &other) {
    return std::tie(one.strokes[0].firstRow, one.thing) <
           std::tie(other.strokes[0].firstRow, other.thing);
  });

  for (Track &track : tracks) {
    track.label = code.style().registerName(track.label);
    track.home = code.style().registerName(track.home);
  }
  (options.lanes ? options.lanes : std::make_shared<LaneMemory>())->place(tracks);

  const bool computed = liveness.source == LivenessSource::None;
  Legend legend{{Glyph::Def, "def"},
                {Glyph::Use, "use"},
                {Glyph::Kill, "kill"},
                {Glyph::DeadDef, "dead def"},
                {Glyph::LiveIn, "live-in"}};
  if (!computed)
    legend.insert(legend.end(), {{&Theme::green, "assigned"},
                                 {&Theme::amber, "spilled"},
                                 {LinkStyle::Removed, "was live"},
                                 {LinkStyle::FallThrough, "LLVM's"}});
  legend.push_back({LinkStyle::Flow, "computed"});
  return {std::make_shared<RangeLanes>(std::move(rows), focus, std::move(tracks)),
          computed ? "Computed by cglens"
                   : "LLVM's " + qt(analysis::nameOf(liveness.source)) +
                         " · physical registers computed",
          cursor.state().level == trace::Level::Ir ? "liveness IR" : "liveness", std::move(legend)};
}

} // namespace cglens::views
