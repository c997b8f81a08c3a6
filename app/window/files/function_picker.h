// Chooses the function to look at. Typing searches; one that is not yet finished cannot be chosen.
#pragma once

#include "views/session.h"

#include <QComboBox>
#include <QStandardItemModel>

namespace cglens::app {

class FunctionPicker : public QComboBox {
  Q_OBJECT

public:
  explicit FunctionPicker(views::Session &session);

  /// While a recording goes on, only finished functions are offered.
  void refresh(bool recording);

Q_SIGNALS:
  void chosen(cglens::trace::FunctionId function);

protected:
  void focusInEvent(QFocusEvent *event) override;
  void focusOutEvent(QFocusEvent *event) override;

private:
  void showOpenFunction();

  views::Session &session_;
  QStandardItemModel functions_;
  QSet<QString> names_; ///< One that comes again is told apart by its mangled name.
};

} // namespace cglens::app
