#include "peek-area.h"

#include <QGuiApplication>
#include <QQmlInfo>
#include <QQuickPaintedItem>
#include <QQuickWindow>

#include "view.h"

namespace PeekPop {

namespace {

// It paints a copy, since the scene may be drawn after the view has gone.
class Overlay : public QQuickPaintedItem {
public:
  explicit Overlay(QQuickItem *parent) : QQuickPaintedItem(parent) { setZ(1e7); }
  void paint(QPainter *painter) override { m_stage.paint(*painter); }

  void show(const Stage &stage) {
    m_stage = stage;
    setSize(stage.window);
    update();
  }

private:
  Stage m_stage;
};

} // namespace

class QuickView : public View {
public:
  explicit QuickView(PeekArea *area) : View(area), m_area(area) {}
  ~QuickView() override { delete m_overlay; }

protected:
  void prepare(Preview *preview, const QPointF & /*position*/) override { m_area->fill(preview); }
  QRectF frame() const override { return m_area->mapRectToScene(m_area->boundingRect()); }
  bool isRightToLeft() const override { return QGuiApplication::isRightToLeft(); }

  // The area usually covers a delegate or a button, and that has the focus.
  std::optional<QPointF> focusPoint() const override {
    const bool hasFocus = m_area->hasActiveFocus() || m_area->window()->activeFocusItem() == m_area->parentItem();
    return hasFocus && m_area->isEnabled() ? std::optional(m_area->boundingRect().center()) : std::nullopt;
  }

  void releaseGrabs() override {
    if (QQuickItem *grabber = m_area->window()->mouseGrabberItem()) grabber->ungrabMouse();
  }

  void showStage(QObject *content) override {
    if (!m_overlay) m_overlay = new Overlay(m_area->window()->contentItem());
    m_overlay->show(stage());
    if (auto *item = qobject_cast<QQuickItem *>(content)) {
      item->setParentItem(m_overlay);
      item->setPosition(stage().content().topLeft());
      item->setSize(stage().content().size());
      item->setClip(true);
    }
  }

  void hideStage() override {
    if (!m_overlay) return;
    m_overlay->setVisible(false);
    std::exchange(m_overlay, nullptr)->deleteLater();
  }

private:
  PeekArea *m_area;
  QPointer<Overlay> m_overlay;
};

PeekArea::PeekArea(QQuickItem *parent) : QQuickItem(parent), m_view(new QuickView(this)) {
  setAcceptedMouseButtons(Qt::LeftButton);
}

void PeekArea::cancel() { m_view->cancel(); }

void PeekArea::itemChange(ItemChange change, const ItemChangeData &data) {
  if (change == ItemSceneChange) m_view->setWindow(isVisible() ? data.window : nullptr);
  if (change == ItemVisibleHasChanged) m_view->setWindow(data.boolValue ? window() : nullptr);
  QQuickItem::itemChange(change, data);
}

// The press comes here only if nothing above has taken it, and goes on to whatever is below.
void PeekArea::mousePressEvent(QMouseEvent *event) {
  event->ignore();
  m_view->setLongPressTime(m_longPressTime);
  m_view->beginPress(event->scenePosition(), m_mayDrag);
}

void PeekArea::fill(Preview *preview) {
  auto follow = [this, preview] {
    // The content is made only at the peek, so until then any size stands in for its own.
    if (m_preview) preview->setSize(m_previewSize.isValid() || preview->content() ? m_previewSize : QSizeF(0, 0));
    preview->setSourceRect(m_sourceRect);
  };
  follow();
  preview->setActionsOnly(m_preview == nullptr);
  preview->setSilent(m_silent);
  preview->setPan(static_cast<Preview::Pan>(m_panMode), m_panCount, m_panStart);
  for (QuickAction *action : std::as_const(m_actions)) preview->addAction(action);
  connect(this, &PeekArea::changed, preview, follow);
  connect(preview, &Preview::shown, this, [this, preview, follow] {
    if (!m_preview) return;
    preview->setContent(m_preview->create(m_preview->creationContext()));
    if (!preview->content()) qmlWarning(this, m_preview->errors());
    follow();
    Q_EMIT shown();
  });
  connect(preview, &Preview::dismissed, this, &PeekArea::dismissed);
  connect(preview, &Preview::opened, this, &PeekArea::opened);
  connect(preview, &Preview::panned, this, &PeekArea::panned);
}

void Plugin::registerTypes(const char *uri) {
  qmlRegisterType<PeekArea>(uri, 1, 0, "PeekArea");
  qmlRegisterType<QuickAction>(uri, 1, 0, "PeekAction");
}

} // namespace PeekPop
