// GLib's headers have a field named like one of Qt's keywords, so they come first.
#include <peekpop.h>

#include "view.h"

#include <QGuiApplication>
#include <QInputMethod>

namespace PeekPop {

namespace {

std::optional<PeekPopKey> meaningOf(const QKeyEvent &event) {
  switch (event.key()) {
  case Qt::Key_Return:
  case Qt::Key_Enter: return PEEKPOP_KEY_OPEN;
  case Qt::Key_Escape: return PEEKPOP_KEY_DISMISS;
  case Qt::Key_Left: return PEEKPOP_KEY_LEFT;
  case Qt::Key_Right: return PEEKPOP_KEY_RIGHT;
  case Qt::Key_Up:
  case Qt::Key_Backtab: return PEEKPOP_KEY_UP;
  case Qt::Key_Down:
  case Qt::Key_Tab: return PEEKPOP_KEY_DOWN;
  default: return std::nullopt;
  }
}

// In text that can be edited, Shift+Space is a space.
bool isPeekKey(const QKeyEvent &event) {
  if (event.key() != Qt::Key_Space) return false;
  const bool isTyping = QInputMethod::queryFocusObject(Qt::ImCursorPosition, {}).isValid();
  return event.modifiers() == (Qt::ControlModifier | Qt::ShiftModifier) ||
         (event.modifiers() == Qt::ShiftModifier && !isTyping);
}

} // namespace

void View::setWindow(QWindow *window) {
  if (m_window == window) return;
  if (m_window) m_window->removeEventFilter(this);
  m_window = window;
  m_isHeld = false;
  m_isTakenOver = false;
  if (window) window->installEventFilter(this);
  g_object_set(m_controller, "visible", static_cast<gboolean>(window != nullptr), nullptr);
}

void View::describeView() {
  g_object_set(m_controller, "view-width", frame().width(), "right-to-left", static_cast<gboolean>(isRightToLeft()),
               nullptr);
}

void View::beginPress(const QPointF &position, bool mayDrag) {
  const QPointF point = position - frame().topLeft();
  m_isHeld = true;
  describeView();
  g_object_set(m_controller, "may-drag", static_cast<gboolean>(mayDrag), nullptr);
  peekpop_controller_pointer_down(m_controller, point.x(), point.y());
}

// Letting go far away leaves a button up and unclicked. Swallowing the release alone would leave it stuck.
void View::takeOver() {
  if (!m_isHeld || !m_window) return;
  const QPointF far(-10000, -10000);
  QMouseEvent release(QEvent::MouseButtonRelease, far, m_window->mapToGlobal(far), Qt::LeftButton, Qt::NoButton, {});
  const QPointer<View> self = this;
  m_isTakenOver = true;
  m_isSendingRelease = true;
  releaseGrabs();
  if (self && m_window) QCoreApplication::sendEvent(m_window, &release);
  if (self) m_isSendingRelease = false;
}

bool View::eventFilter(QObject *watched, QEvent *event) {
  if (watched != m_window || m_isSendingRelease) return false;
  switch (event->type()) {
  case QEvent::MouseButtonPress:
  case QEvent::MouseButtonDblClick:
  case QEvent::MouseMove:
  case QEvent::MouseButtonRelease: return filterMouse(static_cast<QMouseEvent *>(event));
  case QEvent::KeyPress:
  case QEvent::ShortcutOverride: return filterKey(static_cast<QKeyEvent *>(event));
  case QEvent::Wheel: return peekpop_controller_is_peeking(m_controller) != FALSE;
  case QEvent::Resize: redraw(); return false;
  default: return false;
  }
}

// The app may delete the view inside any call to the controller.
bool View::filterMouse(QMouseEvent *event) {
  const QPointF point = event->position() - frame().topLeft();
  const bool isPeeking = peekpop_controller_is_peeking(m_controller) != FALSE;
  const QPointer<View> self = this;
  switch (event->type()) {
  case QEvent::MouseButtonPress:
    m_isTakenOver = isPeeking;
    if (!isPeeking && event->button() == Qt::LeftButton) windowPressed(event->position());
    return isPeeking;
  case QEvent::MouseMove:
    if (m_isHeld) {
      const bool isTakenOver = m_isTakenOver;
      // A drag that the toolkit has run ends without a release.
      m_isHeld = event->buttons().testFlag(Qt::LeftButton);
      m_isHeld ? peekpop_controller_pointer_moved(m_controller, point.x(), point.y())
               : peekpop_controller_pointer_cancelled(m_controller);
      return isTakenOver;
    }
    return isPeeking;
  case QEvent::MouseButtonRelease:
    if (m_isHeld && event->button() == Qt::LeftButton) {
      peekpop_controller_pointer_up(m_controller);
      if (self) m_isHeld = false;
    } else if (isPeeking && !m_isHeld) {
      const int row = m_stage.rowAt(event->position());
      row < 0 ? cancel() : peekpop_controller_choose_action(m_controller, static_cast<guint>(row));
    }
    return !self || std::exchange(m_isTakenOver, false);
  default: return isPeeking;
  }
}

// The app's shortcuts come before a key press, and so win over the keys that peek.
bool View::filterKey(QKeyEvent *event) {
  const bool isPress = event->type() == QEvent::KeyPress;
  if (peekpop_controller_is_peeking(m_controller) == FALSE) {
    const auto point = isPress && isPeekKey(*event) ? focusPoint() : std::nullopt;
    if (!point) return false;
    describeView();
    return peekpop_controller_keyboard_peek(m_controller, point->x(), point->y()) != FALSE;
  }
  const auto key = meaningOf(*event);
  // Accepting keeps a shortcut from taking the key.
  event->setAccepted(isPress || key.has_value());
  if (isPress && key) peekpop_controller_key_pressed(m_controller, *key);
  return true;
}

} // namespace PeekPop
