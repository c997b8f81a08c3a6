#include "views/sentence_index.h"

#include "targets/explain.h"
#include "views/thing.h"

#include <QRegularExpression>
#include <cstring>

namespace cglens::views {
namespace {

constexpr std::size_t StepsInPage = 256;
/// The kind with the most room: one step may write a whole function.
constexpr trace::FrameKind Storage = trace::FrameKind::Input;

/// The words are kept with only their ASCII in lower case, which is quick. So this is the longest
/// part of the text that has no other letter.
QByteArray clueTo(const QString &text) {
  static const QRegularExpression OtherLetter(R"((?![a-zA-Z])\p{L})");
  return std::ranges::max(text.split(OtherLetter), {}, &QString::size).toUtf8().toLower();
}

std::string wordsOf(const replay::Cursor &cursor) {
  const analysis::Narration told = targets::explain(cursor);
  std::string words = fmt::format("{}\n{}\n{}\n", told.title, told.summary, cursor.step().kind());
  for (const auto &[name, value] : told.details)
    (words += value) += '\n';
  if (const auto &code = cursor.step().code)
    for (const trace::Instruction &version : code->instructions)
      (words += cursor.names().text(version)) += '\n';
  return words;
}

} // namespace

SentenceIndex::SentenceIndex(const replay::Timeline &timeline)
    : pages_(timeline.last() / StepsInPage + 1) {}

bool SentenceIndex::wordNext(replay::Cursor &cursor) const {
  const std::size_t page = taken_++;
  if (page >= pages())
    return false;
  Page &own = pages_[page];
  QByteArray text;
  const replay::StepIndex end = std::min((page + 1) * StepsInPage, cursor.timeline().size());
  for (replay::StepIndex step = page * StepsInPage; step < end; ++step) {
    if (!cursor.timeline().isIdle(step)) {
      cursor.moveTo(step);
      text.append(QByteArrayView(wordsOf(cursor)));
    }
    own.ends.push_back(static_cast<std::uint32_t>(text.size()));
  }
  text = std::move(text).toLower();
  own.frame = trace::encodeFrame(Storage, {}, {text.data(), static_cast<std::size_t>(text.size())});
  own.frame.shrink_to_fit();
  own.worded = true;
  own.worded.notify_all();
  return true;
}

std::vector<replay::StepIndex> SentenceIndex::stepsWith(const QString &text, std::size_t page,
                                                        replay::Cursor &cursor) const {
  const Page &own = pages_[page];
  while (!own.worded)
    if (!wordNext(cursor))
      own.worded.wait(false);
  const std::string words = trace::decodeFrameContent(
      Storage, std::string_view(own.frame).substr(trace::FrameHeaderSize));
  const QByteArray wanted = clueTo(text);
  std::vector<replay::StepIndex> steps;
  for (std::size_t place = 0, start = 0; place < own.ends.size(); start = own.ends[place++])
    if (own.ends[place] > start && memmem(&words[start], own.ends[place] - start, wanted.data(),
                                          static_cast<std::size_t>(wanted.size())) != nullptr)
      steps.push_back(page * StepsInPage + place);
  return steps;
}

} // namespace cglens::views
