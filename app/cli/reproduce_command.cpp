// cglens reproduce
#include "app/cli/invocation.h"

#include "app/helpers/files.h"
#include "app/helpers/reproducer.h"
#include "engine/replay/navigation.h"

#include <QFileInfo>

namespace cglens::app {

void runReproduce(Invocation &invocation) {
  const QString output = invocation.required("o");
  const std::string pass = invocation.required("before").toStdString();
  if (isSameFile(output, invocation.input()))
    throw UserError(output + " is the input, and would be overwritten");
  views::Output file(output);
  const bool isStream = views::Output::isStream(output);
  const auto timeline = invocation.onlyTimeline();
  RecordOptions options = invocation.recordOptions();
  options.flagsFromFile = invocation.job() == nullptr;
  const Reproducer made =
      makeReproducer(*timeline, replay::findStep(*timeline, "before:" + pass) + 1, options);
  if (made.boundary != made.pass && !invocation.has("nearest"))
    throw UserError(made.caveat() + " Add --nearest to save that, as ." + made.suffix);
  if (!isStream && QFileInfo(output).suffix() != made.suffix)
    throw UserError("the code before " + made.boundary + " needs a name that ends in ." +
                    made.suffix);
  file.write(made.text);
  file.commit();
  if (!isStream)
    print(QString("Saved %1, from before %2. It was run, and does what %3 did.")
              .arg(output, made.boundary, made.pass));
}

} // namespace cglens::app
