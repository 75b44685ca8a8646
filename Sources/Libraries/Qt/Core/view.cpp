// GLib's headers have a field named like one of Qt's keywords, so they come first.
#include <peekpop.h>

#include "view.h"

#include <QGuiApplication>
#include <QSocketNotifier>

namespace PeekPop {

namespace {

// Qt does not always run GLib's main loop.
void serveClient() {
  static QPointer<QSocketNotifier> notifier;
  const int descriptor = peekpop_client_get_fd(peekpop_client_get_default());
  if (notifier || descriptor < 0) return;
  notifier = new QSocketNotifier(descriptor, QSocketNotifier::Read, QCoreApplication::instance());
  QObject::connect(notifier, &QSocketNotifier::activated, [] {
    // A handler may run a dialog's loop, which would otherwise spin.
    notifier->setEnabled(false);
    peekpop_client_dispatch(peekpop_client_get_default());
    if (notifier) notifier->setEnabled(true);
  });
}

Stage::Row rowFor(PeekPopAction *action) {
  g_autofree char *icon = nullptr;
  g_object_get(action, "icon", &icon, nullptr);
  const PeekPopActionStyle style = peekpop_action_get_style(action);
  const bool isMirrored = QGuiApplication::isRightToLeft();
  QString mark;
  if (style == PEEKPOP_ACTION_STYLE_SELECTED) mark = QStringLiteral("✓");
  if (style == PEEKPOP_ACTION_STYLE_BACK) mark = isMirrored ? QStringLiteral("→") : QStringLiteral("←");
  if (g_list_model_get_n_items(peekpop_action_get_actions(action)) > 0) mark = QStringLiteral("›");
  return {peekpop_action_get_title(action), QIcon::fromTheme(icon), mark, style == PEEKPOP_ACTION_STYLE_DESTRUCTIVE};
}

template <typename Handler> void on(PeekPopController *controller, const char *signal, View *view, Handler handler) {
  g_signal_connect_swapped(controller, signal, G_CALLBACK(+handler), view);
}

} // namespace

View::View(QObject *parent) : QObject(parent), m_controller(peekpop_controller_new(nullptr)) {
  serveClient();
  g_object_set(m_controller, "visible", FALSE, nullptr);
  m_growth.setStartValue(0.0);
  m_growth.setEndValue(1.0);
  m_growth.setDuration(140);
  m_growth.setEasingCurve(QEasingCurve::OutCubic);
  connect(&m_growth, &QVariantAnimation::valueChanged, this, [this](const QVariant &value) {
    m_stage.growth = value.toDouble();
    redraw();
  });
  connectInput();
  connectStage();
}

View::~View() {
  g_signal_handlers_disconnect_by_data(m_controller, this);
  g_object_unref(m_controller);
}

void View::setLongPressTime(int milliseconds) {
  g_object_set(m_controller, "long-press-time", static_cast<guint>(std::max(milliseconds, 0)), nullptr);
}

void View::cancel() { peekpop_controller_cancel(m_controller); }

void View::connectInput() {
  on(m_controller, "prepare", this, [](View *self, double x, double y, PeekPopTrigger) -> PeekPopPreview * {
    g_autoptr(PeekPopPreview) handle = peekpop_preview_new();
    auto *preview = new Preview(handle);
    self->prepare(preview, {x, y});
    const bool isEmpty = !preview->size().isValid() && !preview->content() && preview->m_actions.isEmpty();
    return isEmpty ? nullptr : static_cast<PeekPopPreview *>(g_steal_pointer(&handle));
  });
  on(m_controller, "take-over", this, [](View *self) { self->takeOver(); });
  on(m_controller, "row-at-point", this,
     [](View *self, double x, double y) { return self->m_stage.rowAt(self->frame().topLeft() + QPointF(x, y)); });
}

void View::connectStage() {
  on(m_controller, "hint", this, [](View *self, PeekPopPreview *preview, double progress) {
    self->m_stage.hint = progress;
    self->adopt(preview);
  });
  on(m_controller, "show", this, [](View *self, PeekPopPreview *preview, gboolean hasActions) {
    self->m_isShown = true;
    self->m_stage.hint = 1;
    self->m_stage.hasActions = hasActions != FALSE;
    self->adopt(preview);
    self->m_growth.start();
  });
  on(m_controller, "change", this, [](View *self, gboolean hasActions) {
    self->m_stage.hasActions = hasActions != FALSE;
    self->redraw();
  });
  on(m_controller, "commit", this, [](View *self, double progress) {
    self->m_stage.commit = progress;
    self->redraw();
  });
  on(m_controller, "show-position", this, [](View *self, const char *text) {
    self->m_stage.position = QString::fromUtf8(text);
    self->redraw();
  });
  on(m_controller, "show-actions", this, [](View *self, GListModel *actions) {
    self->m_stage.rows.clear();
    self->m_stage.highlighted = -1;
    for (guint index = 0; index < g_list_model_get_n_items(actions); ++index) {
      g_autoptr(PeekPopAction) action = PEEKPOP_ACTION(g_list_model_get_item(actions, index));
      self->m_stage.rows.append(rowFor(action));
    }
    self->redraw();
  });
  on(m_controller, "highlight", this, [](View *self, int row) {
    self->m_stage.highlighted = row;
    self->redraw();
  });
  on(m_controller, "dismiss", this, [](View *self, gboolean) {
    self->m_growth.stop();
    self->m_preview = nullptr;
    self->m_isShown = false;
    self->m_stage = {};
    self->hideStage();
  });
}

void View::adopt(void *preview) {
  m_preview = static_cast<Preview *>(g_object_get_data(G_OBJECT(preview), "peekpop-qt"));
  if (m_preview) connect(m_preview, &Preview::changed, this, &View::redraw, Qt::UniqueConnection);
  redraw();
}

void View::redraw() {
  if (!m_preview || !m_window) return;
  const QRectF source = m_preview->sourceRect();
  const bool hasCard = m_isShown && !m_preview->isActionsOnly();
  m_stage.window = m_window->size();
  m_stage.source = source.isEmpty() ? frame() : source.translated(frame().topLeft());
  m_stage.wanted = hasCard ? m_preview->size().expandedTo({1, 1}) : QSizeF();
  // A widget cannot be scaled, so it waits until its card has nearly grown.
  showStage(hasCard && m_stage.growth > 0.9 ? m_preview->content() : nullptr);
}

} // namespace PeekPop
