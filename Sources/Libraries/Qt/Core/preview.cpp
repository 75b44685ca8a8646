// GLib's headers have a field named like one of Qt's keywords, so they come first.
#include <peekpop.h>

#include "peekpop-qt-preview.h"

#include <QVariant>

namespace PeekPop {

Action::Action(QObject *parent) : QObject(parent) {}

Action *Action::addAction(const QString &title) {
  auto *action = new Action(this);
  action->m_title = title;
  Q_EMIT changed();
  return action;
}

void Action::setTitle(const QString &title) { setProperty("title", title); }
void Action::setIconName(const QString &name) { setProperty("iconName", name); }
void Action::setChecked(bool checked) { setProperty("checked", checked); }
void Action::setDestructive(bool destructive) { setProperty("destructive", destructive); }

// The C object owns this one. Deleting is put off, since the app may still be inside one of its signals.
Preview::Preview(PeekPopPreview *handle) : m_handle(handle) {
  g_object_set_data_full(G_OBJECT(handle), "peekpop-qt", this, [](gpointer data) {
    auto *self = static_cast<Preview *>(data);
    self->m_handle = nullptr;
    self->deleteLater();
  });
  g_signal_connect_swapped(handle, "show", G_CALLBACK(+[](Preview *self) { Q_EMIT self->shown(); }), this);
  g_signal_connect_swapped(handle, "dismiss", G_CALLBACK(+[](Preview *self) { Q_EMIT self->dismissed(); }), this);
  g_signal_connect_swapped(handle, "open", G_CALLBACK(+[](Preview *self) { Q_EMIT self->opened(); }), this);
  auto onPan = +[](Preview *self, guint index, double value) { Q_EMIT self->panned(index, value); };
  for (const char *signal : {"pan-begin", "pan-update"}) {
    g_signal_connect_swapped(handle, signal, G_CALLBACK(onPan), this);
  }
}

Preview::~Preview() {
  if (m_handle) {
    g_signal_handlers_disconnect_by_data(m_handle, this);
    g_object_steal_data(G_OBJECT(m_handle), "peekpop-qt");
  }
  delete m_content;
}

void Preview::setContent(QObject *content) {
  if (m_content && m_content != content) m_content->deleteLater();
  m_content = content;
  Q_EMIT changed();
}

void Preview::setSize(const QSizeF &size) {
  m_size = size;
  Q_EMIT changed();
}

void Preview::setSourceRect(const QRectF &rect) {
  m_source = rect;
  Q_EMIT changed();
}

void Preview::setActionsOnly(bool actionsOnly) {
  m_actionsOnly = actionsOnly;
  if (m_handle) g_object_set(m_handle, "actions-only", static_cast<gboolean>(actionsOnly), nullptr);
}

void Preview::setSilent(bool silent) {
  if (m_handle) g_object_set(m_handle, "silent", static_cast<gboolean>(silent), nullptr);
}

void Preview::setPan(Pan mode, uint count, uint start) {
  if (m_handle) peekpop_preview_set_pan(m_handle, static_cast<PeekPopPanMode>(mode), count, start);
}

Action *Preview::addAction(const QString &title) {
  auto *action = new Action(this);
  action->m_title = title;
  addAction(action);
  return action;
}

void Preview::addAction(Action *action) {
  m_actions.append(action);
  copyActions();
}

void Preview::clearActions() {
  m_actions.clear();
  copyActions();
}

QObject *Preview::content() const { return m_content; }
QRectF Preview::sourceRect() const { return m_source; }
bool Preview::isActionsOnly() const { return m_actionsOnly; }

QSizeF Preview::size() const {
  if (m_size.isValid() || !m_content) return m_size;
  if (m_content->isWidgetType()) return m_content->property("sizeHint").toSizeF();
  return {m_content->property("implicitWidth").toReal(), m_content->property("implicitHeight").toReal()};
}

// The list is replaced as one change, so that one which shows does not close in between.
void Preview::copyActions() {
  if (!m_handle) return;
  g_object_freeze_notify(G_OBJECT(m_handle));
  peekpop_preview_clear_actions(m_handle);
  for (const auto &action : std::as_const(m_actions)) {
    if (action) copyAction(action, peekpop_preview_add_action(m_handle, qUtf8Printable(action->m_title)));
  }
  g_object_thaw_notify(G_OBJECT(m_handle));
}

// NOLINTNEXTLINE(misc-no-recursion): the C library gives no action below eight groups.
void Preview::copyAction(Action *action, void *copy) {
  if (!copy) return;
  const auto style = action->m_destructive ? PEEKPOP_ACTION_STYLE_DESTRUCTIVE
                     : action->m_checked   ? PEEKPOP_ACTION_STYLE_SELECTED
                                           : PEEKPOP_ACTION_STYLE_DEFAULT;
  g_object_set(copy, "style", style, "icon", qUtf8Printable(action->m_iconName), nullptr);
  auto onActivate = +[](PeekPopAction *, QPointer<Action> *target) {
    if (*target) Q_EMIT(*target)->triggered();
  };
  auto release = +[](gpointer target, GClosure *) { delete static_cast<QPointer<Action> *>(target); };
  g_signal_connect_data(copy, "activate", G_CALLBACK(onActivate), new QPointer<Action>(action), release, {});
  connect(action, &Action::changed, this, &Preview::copyActions, Qt::UniqueConnection);
  for (Action *child : action->findChildren<Action *>(Qt::FindDirectChildrenOnly)) {
    copyAction(child, peekpop_action_add_action(PEEKPOP_ACTION(copy), qUtf8Printable(child->m_title)));
  }
}

} // namespace PeekPop
