// cglens recorder
#include "app/cli/invocation.h"
#include "app/helpers/files.h"
#include "app/helpers/recorders.h"

namespace cglens::app {

void runRecorder(Invocation &invocation) {
  const QStringList words = invocation.words();
  if (words.value(0) == "add" && words.size() == 3) {
    buildRecorder(words[1], words[2], invocation.flags());
    print("Built. Use it with --recorder " + words[1] + ", or choose it in the flags dialog.");
  } else if (words.value(0) == "remove" && words.size() == 2) {
    removeRecorder(words[1]);
  } else if (words.isEmpty() || words == QStringList{"list"}) {
    for (const QString &name : recorderNames())
      print(name + "\t" + treeOfRecorder(name));
  } else {
    throw UserError("recorder takes 'add NAME TREE', 'remove NAME' or 'list'; see --help");
  }
}

} // namespace cglens::app
