// cglens mark, and which questions a graded page may have.
#include "tests/support/tools.h"

#include <QFile>
#include <QJsonDocument>

namespace cglens::test {

namespace {

constexpr auto Quiz = ":/lessons/4-register-interference.cglesson";

QByteArray answersOf(const QString &name, const QString &first, const QString &second) {
  return QJsonDocument(
             QJsonObject{
                 {"cglens_answers", 1},
                 {"lesson", "Physical-register interference"},
                 {"name", name},
                 {"answers",
                  QJsonArray{
                      QJsonObject{{"question", "Which unit has to run between the two `CMOV`s?"},
                                  {"answer", first}},
                      QJsonObject{{"question",
                                   "Which unit does the scheduler do twice, to get out of this?"},
                                  {"answer", second}}}}})
      .toJson();
}

Result gradedOf(const QByteArray &stops) {
  writeFile("uneven.cgtrace", readFile(":/lessons/3-list-scheduling.cgtrace"));
  return cglens({"export", writeFile("picks.cglesson", "# Picks\ninput: uneven.cgtrace\n" + stops),
                 "--graded", "-o", scratch("picks.html")});
}

QByteArray pickStop(int pick, const QByteArray &view = "schedule") {
  return "\n## Pick " + QByteArray::number(pick) + "\nat: sched.pick," + QByteArray::number(pick) +
         "\nview: " + view + "\nquestion: Which next?\nanswer: next sched.pick\n";
}

} // namespace

TEST_CASE("a file of answers that cannot be marked has its row, and costs the others nothing") {
  const QByteArray good = answersOf("Ann", "SU(2)", "SU(5)");
  const Result marked =
      cglens({"mark", Quiz, "--json", "-o", scratch("marks.csv"),
              writeFile("é saved.json", "\xEF\xBB\xBF" + QByteArray(good).replace("\n", "\r\n")),
              writeFile("cut.json", good.left(60)),
              writeFile("other.json", QByteArray(good).replace("do twice", "skip")),
              writeFile("unknown.json", answersOf("Bo", "SU(2)", "SU(99)")), scratch("absent.json"),
              writeFile("huge.json", QByteArray(2 << 20, ' ')), input("format-1-answers.json")});
  CHECK(marked.status == 1);
  const QJsonValue students = QJsonDocument::fromJson(marked.out)["students"];
  CHECK(students[0]["score"] == 2);
  const QStringList problems = column(students, "problem");
  for (qsizetype row = 1; const char *cause : {"not what a graded page saves", "other questions",
                                               "'SU(99)'", "cannot be read", "limit of 1 MiB"}) {
    CHECK_THAT(problems.value(row).toStdString(), Catch::Contains(cause));
    CHECK(students[row++]["score"].isNull());
  }
  CHECK(students[6]["score"] == 1);
  CHECK(marked.err.count("is not marked") == 5);
  CHECK(readFile(scratch("marks.csv")).count("\r\n") == 8);
}

TEST_CASE("no name that a student gives can begin a formula or a row") {
  QStringList arguments{"mark", Quiz, "-o", "-"};
  for (const char *name :
       {"=cmd|'/c calc'!A1", "+1", "-1", "@SUM(A1)", "\t=1", "A\r\n=1", "A;=1", "A\",=1,\""})
    arguments << writeFile(QString("%1.json").arg(arguments.size()),
                           answersOf(name, "SU(2)", "t0"));
  QStringList names;
  for (const QString &line :
       QString(cglens(arguments).out).split("\r\n", Qt::SkipEmptyParts).mid(1))
    names << line.section(",\"'/", 0, 0);
  CHECK(names == QStringList{R"("'=cmd|'/c calc'!A1")", R"("'+1")", R"("'-1")", R"x("'@SUM(A1)")x",
                             R"("'=1")", R"("A  =1")", R"("A;'=1")", R"("A"",=1,""")"});
}

TEST_CASE("mark overwrites no answers, and says what it takes") {
  const QString answers = writeFile("ann.json", answersOf("Ann", "SU(2)", "SU(5)"));
  const QString others = writeFile("bo.json", answersOf("Bo", "SU(2)", "SU(5)"));
  checkRefused({"mark", Quiz, "-o", others, answers}, {"would be overwritten"});
  CHECK(readFile(others).contains("Bo"));
  checkRefused({"mark", answers, Quiz, "-o", scratch("marks.csv")}, {".cglesson"});
  checkRefused({"mark", Quiz, answers}, {"-o is needed"});
  checkRefused({"export", Quiz, "-o", scratch("lesson.svg")}, {".html", "--at"});
  checkRefused({"export", Quiz, "--at", "0", "--view", "cfg", "--graded", "-o", scratch("a.html")},
               {"whole lesson"});
}

TEST_CASE("a graded page leaves out a question that shows another's answer, and says so") {
  for (const QByteArray &stops : {pickStop(0) + pickStop(1), pickStop(1) + pickStop(0)}) {
    const Result made = gradedOf(stops);
    CHECK((made.status == 0 && made.err.count("is left out") == 1));
    CHECK(readFile(scratch("picks.html")).count("\"asks\":") == 1);
  }
  const QByteArray first =
      "\n## A\nat: sched.build\nview: schedule\nquestion: Which?\nanswer: SU(3)\n";
  CHECK(gradedOf(first + pickStop(0)).err == "");
  CHECK(gradedOf(first + pickStop(0) + "\nIt was SU(3).\n").err.contains("'Pick 0' is left out"));
  CHECK(gradedOf(first + pickStop(0) + "select: SU(3)\n").err.contains("'Pick 0' is left out"));
  checkRefusal(gradedOf(pickStop(0, "assembly")), {"no question to mark", "its own view"});
  checkRefusal(gradedOf("\n## S\nat: 0\n"), {"no question to mark"});
}

} // namespace cglens::test
