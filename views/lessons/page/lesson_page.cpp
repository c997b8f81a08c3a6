#include "views/lessons/page/lesson_page.h"

#include "engine/analysis/workbench/narrate_workbench.h"
#include "engine/replay/navigation.h"
#include "targets/explain.h"
#include "views/export/formats.h"
#include "views/lessons/marking/graded_plan.h"
#include "views/lessons/marking/marker.h"
#include "views/lessons/prose.h"
#include "views/lessons/question.h"
#include "views/source/source_text.h"
#include "views/thing_names.h"

#include <QFile>
#include <QJsonDocument>

#include <numeric>

namespace cglens::views {

namespace {

/// So many steps on each side of a stop are in the page.
constexpr int StepsRound = 2;

QJsonArray proseJson(const QString &prose) {
  QJsonArray paragraphs;
  for (const Paragraph &paragraph : paragraphsOf(prose)) {
    QJsonArray phrases;
    for (const Phrase &phrase : paragraph)
      if (!phrase.text.isEmpty())
        phrases << QJsonArray{phrase.text, phrase.isCode, phrase.meaning};
    paragraphs << phrases;
  }
  return paragraphs;
}

QByteArray partOfPlayer(const QString &name) {
  QFile file(":/lesson_page/" + name);
  if (!file.open(QIODevice::ReadOnly))
    throw ExportError("the page's template is missing");
  return file.readAll();
}

QByteArray coloursOf(const Theme &theme) {
  QString text;
  for (const auto &[name, colour] : {std::pair{"window", theme.window},
                                     {"surface", theme.surface},
                                     {"canvas", theme.canvas},
                                     {"band", theme.band},
                                     {"border", theme.border},
                                     {"text", theme.text},
                                     {"dim", theme.dim},
                                     {"accent", theme.accent},
                                     {"green", theme.green},
                                     {"red", theme.red},
                                     {"accent-tint", theme.tint(theme.accent, 0.12F)},
                                     {"green-tint", theme.tint(theme.green, 0.12F)},
                                     {"red-tint", theme.tint(theme.red, 0.1F)}})
    text += QString("--%1:%2;").arg(name, colour.name());
  return text.toLatin1();
}

class PageWriter {
public:
  PageWriter(const Lesson &lesson, const std::shared_ptr<const replay::Timeline> &timeline,
             bool graded, replay::StepIndex horizon, Solver solve)
      : lesson_(lesson), cursor_(timeline), graded_(graded), horizon_(horizon),
        book_(std::move(solve)) {}

  void addStop(const Stop &stop) try {
    const Staging staging = stagingOf(stop, cursor_);
    QJsonObject json{{"title", stop.title}, {"prose", proseJson(stop.prose)}};
    if (stop.question.isEmpty()) {
      addFrames(json, staging);
    } else {
      json["question"] = proseJson(stop.question);
      json["asks"] = stop.question;
      addQuestion(json, Question(stop, cursor_), staging);
    }
    stops_ << json;
  } catch (const replay::BadStep &error) {
    throw misfit(stop, error);
  }

  QByteArray html() const {
    const trace::Run &run = cursor_.timeline().trace().run();
    QStringList facts{qt(run.compiler()), qt(run.triple), qt(run.cpu),
                      run.experiment ? "An experiment. " + qt(analysis::describe(*run.experiment))
                                     : ""};
    facts.removeAll(QString());
    const QJsonObject data{{"title", lesson_.title},
                           {"summary", lesson_.summary.simplified()},
                           {"provenance", facts.join(" · ")},
                           {"answersVersion", graded_ ? AnswersVersion : 0},
                           {"stops", stops_},
                           {"figures", book_.figures()},
                           {"tips", book_.tips()}};
    // Only the data holds a user's text, so it goes in last; and in a script, "<" could end it.
    return partOfPlayer("page.html")
        .replace("/*STYLE*/", ":root{" + coloursOf(Theme::light()) + "}\n.dark{" +
                                  coloursOf(Theme::dark()) + "}\n" + partOfPlayer("page.css") +
                                  book_.styles())
        .replace("/*SCRIPT*/", partOfPlayer("figure.js") + partOfPlayer("player.js"))
        .replace("<!--GLYPHS-->", QByteArray(book_.glyphs()).replace("xlink:", ""))
        .replace("/*DATA*/",
                 QJsonDocument(data).toJson(QJsonDocument::Compact).replace('<', "\\u003c"));
  }

private:
  FigureOrder orderFor(const Staging &staging) const {
    return {.options = {.showDebug = !lesson_.hidesDebug,
                        .highlight = highlightOf(staging.selected, cursor_),
                        .foldBlocks = staging.foldsBlocks,
                        .hidesClues = graded_ || staging.hidesClues,
                        .showRemarks = false},
            .annotations = staging.annotations};
  }

  /// The stop's views at the cursor. `things` gains what can be clicked in them.
  QJsonObject frameOf(const Staging &staging, FigureOrder order, std::map<QString, Thing> &things) {
    QJsonArray figures;
    QJsonObject frame;
    for (const Sight sight : staging.sights) {
      // The page has a place of its own for the source.
      if (sight.view == View::Source && !figures.isEmpty())
        continue;
      order.sight = sight;
      Figure figure = book_.add(cursor_, order);
      figures << figure.index;
      things.merge(figure.things);
    }
    frame["figures"] = figures;
    if (staging.sights.front().view != View::Source &&
        cursor_.timeline().derived<SourceText>().size() > 0) {
      order.sight = {View::Source};
      Figure figure = book_.add(cursor_, order);
      frame["source"] = figure.index;
      things.merge(figure.things);
    }
    return frame;
  }

  QJsonObject toldFrameOf(const Staging &staging, const FigureOrder &order) {
    std::map<QString, Thing> unused;
    QJsonObject frame = frameOf(staging, order, unused);
    const analysis::Narration told = targets::explain(cursor_);
    frame["told"] = proseJson(qt(told.summary) + (cursor_.step().inferred() ? " (Inferred.)" : ""));
    return frame;
  }

  /// The frame of the staging's step, and those round it.
  void addFrames(QJsonObject &json, const Staging &staging, const Highlight &needed = {}) {
    std::set<replay::StepIndex> steps{staging.step};
    for (const auto direction : {replay::Direction::Backward, replay::Direction::Forward})
      for (replay::StepIndex step = staging.step, count = 0; count < StepsRound; ++count)
        if (step = stepFrom(cursor_.timeline(), step, direction, replay::Stride::Into, true);
            step < horizon_)
          steps.insert(step);
    QJsonArray frames;
    for (const replay::StepIndex step : steps) {
      cursor_.moveTo(step);
      if (step == staging.step)
        json["at"] = frames.size();
      FigureOrder order = orderFor(staging);
      order.needed = step == staging.step ? needed : Highlight();
      frames << toldFrameOf(staging, order);
    }
    json["frames"] = frames;
  }

  void addQuestion(QJsonObject &json, const Question &question, Staging staging) {
    FigureOrder order = orderFor(staging);
    order.options.hidesClues = order.asks = true;
    order.needed = question.answer().things;
    if (!question.answer().choices.empty())
      order.options.offered = question.answer().choices;
    std::map<QString, Thing> things;
    json["open"] = frameOf(staging, order, things);
    if (std::ranges::none_of(things, [&](const auto &one) { return question.accepts(one.second); }))
      throw replay::BadStep("its view has nothing that answers the question");
    if (graded_)
      return;

    QJsonArray verdicts;
    for (const auto &[name, thing] : things)
      verdicts << QJsonArray{name,
                             question.accepts(thing)
                                 ? QJsonValue(true)
                                 : QJsonValue(proseJson(question.whyWrong(thing))),
                             nameOf(question.meantBy(thing), cursor_)};
    json["verdicts"] = verdicts;
    json["answer"] = proseJson(question.nameOfAnswer() + ". " + question.explanation());
    if (std::exchange(staging.step, question.answer().step) != question.answer().step)
      staging.annotations.clear();
    std::ranges::move(question.ticks(), std::back_inserter(staging.annotations));
    addFrames(json, staging, question.answer().things);
  }

  const Lesson &lesson_;
  replay::Cursor cursor_;
  bool graded_;
  replay::StepIndex horizon_;
  FigureBook book_;
  QJsonArray stops_;
};

} // namespace

LessonPage pageOf(const Lesson &lesson, const std::shared_ptr<const replay::Timeline> &timeline,
                  bool graded, Solver solve, const std::stop_token &stop) {
  GradedPlan plan{std::vector<std::size_t>(lesson.stops.size())};
  std::iota(plan.stops.begin(), plan.stops.end(), 0);
  if (graded)
    plan = gradedPlanOf(lesson, timeline);
  PageWriter writer(lesson, timeline, graded, plan.horizon, std::move(solve));
  for (const std::size_t index : plan.stops) {
    if (stop.stop_requested())
      throw ExportError("it was cancelled");
    writer.addStop(lesson.stops[index]);
  }
  return {writer.html(), plan.omissions};
}

} // namespace cglens::views
