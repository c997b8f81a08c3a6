// The parts that both labs' panels are made of.
#pragma once

#include <QBoxLayout>
#include <QPushButton>
#include <QTreeWidget>

#include <functional>

namespace cglens::views {

QHBoxLayout *controlRow(std::initializer_list<QWidget *> widgets);
void addSection(QVBoxLayout &stack, const QString &title);
QPushButton *labButton(const QString &text, const std::function<void()> &run);
/// A name and some figures in each row. `choose` is told when a person chooses one.
QTreeWidget *resultTable(const QStringList &heads, const std::function<void(std::size_t)> &choose);
/// With no row current if `chosen` is none of them.
void fillResults(QTreeWidget &table, const QList<QStringList> &rows, std::size_t chosen);

} // namespace cglens::views
