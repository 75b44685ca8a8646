#pragma once

#include <QModelIndex>
#include <QWidget>

#include "peekpop-qt-preview.h"

namespace PeekPop {

class WidgetView;

/// Peek, pan and pop on a widget and its children, by force, long press or keyboard. Deleting it takes them away.
class Q_DECL_EXPORT Peeks : public QObject {
  Q_OBJECT

public:
  /// It becomes a child of the widget.
  explicit Peeks(QWidget *widget);

  /// How long a still press takes to peek without force. With 0 it never does.
  void setLongPressTime(int milliseconds);
  /// Dismisses the preview.
  void cancel();

Q_SIGNALS:
  /// Fill in the preview, or leave it empty if there is nothing at `position`. In a scroll area that is the viewport's.
  void prepare(PeekPop::Preview *preview, const QPoint &position);
  /// In an item view, this comes first for a press on an item.
  void prepareItem(PeekPop::Preview *preview, const QModelIndex &index);

private:
  WidgetView *m_view;
};

} // namespace PeekPop
