#include <QAbstractItemView>
#include <QApplication>

#include "peekpop-qt.h"
#include "view.h"

namespace PeekPop {

namespace {

class Overlay : public QWidget {
public:
  Overlay(const Stage &stage, QWidget *window) : QWidget(window), m_stage(stage) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
  }

protected:
  void paintEvent(QPaintEvent * /*event*/) override {
    QPainter painter(this);
    m_stage.paint(painter);
  }

private:
  const Stage &m_stage;
};

} // namespace

class WidgetView : public View {
public:
  WidgetView(QWidget *widget, Peeks *peeks) : View(peeks), m_widget(widget), m_peeks(peeks) {
    widget->installEventFilter(this);
    if (widget->isVisible()) setWindow(widget->window()->windowHandle());
  }

  ~WidgetView() override { delete m_overlay; }

protected:
  bool eventFilter(QObject *watched, QEvent *event) override {
    if (watched == m_widget && event->type() == QEvent::Show) setWindow(m_widget->window()->windowHandle());
    if (watched == m_widget && event->type() == QEvent::Hide) setWindow(nullptr);
    return watched != m_widget && View::eventFilter(watched, event);
  }

  void prepare(Preview *preview, const QPointF &position) override {
    const QPointer<Peeks> peeks = m_peeks;
    if (const QModelIndex index = itemAt(position); index.isValid()) {
      preview->setSourceRect(items()->visualRect(index));
      Q_EMIT m_peeks->prepareItem(preview, index);
    }
    if (peeks) Q_EMIT peeks->prepare(preview, position.toPoint());
  }

  QRectF frame() const override { return {area()->mapTo(m_widget->window(), QPointF()), area()->size()}; }
  bool isRightToLeft() const override { return m_widget->isRightToLeft(); }

  std::optional<QPointF> focusPoint() const override {
    QWidget *focus = QApplication::focusWidget();
    if (!focus || (focus != m_widget && !m_widget->isAncestorOf(focus))) return std::nullopt;
    if (items()) return items()->visualRect(items()->currentIndex()).center();
    const QRectF cursor = focus->inputMethodQuery(Qt::ImCursorRectangle).toRectF();
    const QPointF point = focus->testAttribute(Qt::WA_InputMethodEnabled) ? cursor.center() : focus->rect().center();
    return area()->mapFromGlobal(focus->mapToGlobal(point));
  }

  void windowPressed(const QPointF &position) override {
    QWidget *pressed = m_widget->window()->childAt(position.toPoint());
    if (!pressed) pressed = m_widget->window();
    if (!m_widget->isEnabled() || (pressed != area() && !area()->isAncestorOf(pressed))) return;
    const QModelIndex index = itemAt(position - frame().topLeft());
    beginPress(position, index.flags().testFlag(Qt::ItemIsDragEnabled) && items()->dragEnabled());
  }

  void showStage(QObject *content) override {
    if (!m_overlay) m_overlay = new Overlay(stage(), m_widget->window());
    m_overlay->setGeometry(m_widget->window()->rect());
    m_overlay->show();
    m_overlay->raise();
    m_overlay->update();
    if (auto *widget = qobject_cast<QWidget *>(content)) {
      if (widget->parentWidget() != m_overlay) widget->setParent(m_overlay);
      widget->setGeometry(stage().content().toRect());
      widget->show();
    }
  }

  // The app may use the content up to its last signal.
  void hideStage() override {
    if (!m_overlay) return;
    m_overlay->hide();
    std::exchange(m_overlay, nullptr)->deleteLater();
  }

private:
  QAbstractItemView *items() const { return qobject_cast<QAbstractItemView *>(m_widget); }
  QModelIndex itemAt(const QPointF &point) const { return items() ? items()->indexAt(point.toPoint()) : QModelIndex(); }

  // Scroll bars and headers are not for peeking at.
  QWidget *area() const {
    auto *scrolling = qobject_cast<QAbstractScrollArea *>(m_widget);
    return scrolling ? scrolling->viewport() : m_widget;
  }

  QWidget *m_widget;
  Peeks *m_peeks;
  QPointer<QWidget> m_overlay;
};

Peeks::Peeks(QWidget *widget) : QObject(widget), m_view(widget ? new WidgetView(widget, this) : nullptr) {
  if (!widget) qWarning("PeekPop::Peeks needs a widget");
}

void Peeks::setLongPressTime(int milliseconds) {
  if (m_view) m_view->setLongPressTime(milliseconds);
}

void Peeks::cancel() {
  if (m_view) m_view->cancel();
}

} // namespace PeekPop
