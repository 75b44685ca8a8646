#pragma once

#include <QKeyEvent>
#include <QMouseEvent>
#include <QVariantAnimation>
#include <QWindow>
#include <optional>

#include "peekpop-qt-preview.h"
#include "stage.h"

struct _PeekPopController;

namespace PeekPop {

/// Reports a view's pointer and keys to the C library's controller, and keeps a stage as that says.
///
/// It watches the whole window, which is the one place where widgets and Qt Quick get their input alike.
class View : public QObject {
public:
  ~View() override;

  void setLongPressTime(int milliseconds);
  void cancel();
  /// `position` is the window's. It is for a subclass to say which presses are its own.
  void beginPress(const QPointF &position, bool mayDrag);
  /// Null while the view is not on the screen.
  void setWindow(QWindow *window);
  const Stage &stage() const { return m_stage; }

protected:
  explicit View(QObject *parent);
  bool eventFilter(QObject *watched, QEvent *event) override;

  virtual void prepare(Preview *preview, const QPointF &position) = 0;
  /// In the window's coordinates.
  virtual QRectF frame() const = 0;
  virtual bool isRightToLeft() const = 0;
  /// The middle of what has the keyboard's focus, if that is in this view.
  virtual std::optional<QPointF> focusPoint() const = 0;
  virtual void windowPressed(const QPointF & /*position*/) {}
  virtual void releaseGrabs() {}
  /// Paints the stage over the window, with the content unless that is null.
  virtual void showStage(QObject *content) = 0;
  virtual void hideStage() = 0;

private:
  void connectInput();
  void connectStage();
  void describeView();
  void adopt(void *preview);
  void redraw();
  void takeOver();
  bool filterMouse(QMouseEvent *event);
  bool filterKey(QKeyEvent *event);

  _PeekPopController *m_controller;
  QPointer<QWindow> m_window;
  /// The one that is drawn.
  QPointer<Preview> m_preview;
  Stage m_stage;
  QVariantAnimation m_growth;
  bool m_isShown = false;
  bool m_isHeld = false;
  /// The rest of the press is not for the app.
  bool m_isTakenOver = false;
  bool m_isSendingRelease = false;
};

} // namespace PeekPop
