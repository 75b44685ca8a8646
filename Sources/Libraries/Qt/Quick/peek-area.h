#pragma once

#include <QQmlComponent>
#include <QQmlExtensionPlugin>
#include <QQmlListProperty>
#include <QQuickItem>

#include "peekpop-qt-preview.h"

namespace PeekPop {

class QuickView;

/// `PeekAction` in QML. Those that are declared inside it make it a group.
class QuickAction : public Action {
  Q_OBJECT
  Q_PROPERTY(QQmlListProperty<PeekPop::QuickAction> actions READ actions)
  Q_CLASSINFO("DefaultProperty", "actions")

public:
  using Action::Action;
  QQmlListProperty<QuickAction> actions() { return {this, &m_children}; }

private:
  QList<QuickAction *> m_children;
};

/// Peek, pan and pop for the area that it covers. Clicks go on to what is below it.
class PeekArea : public QQuickItem {
  Q_OBJECT
  /// Made at the peek. Without one, the area offers only its actions.
  Q_PROPERTY(QQmlComponent *preview MEMBER m_preview NOTIFY changed)
  /// By default, the preview's implicit size.
  Q_PROPERTY(QSizeF previewSize MEMBER m_previewSize NOTIFY changed)
  Q_PROPERTY(QRectF sourceRect MEMBER m_sourceRect NOTIFY changed)
  Q_PROPERTY(QQmlListProperty<PeekPop::QuickAction> actions READ actions)
  Q_PROPERTY(PeekPop::PeekArea::PanMode panMode MEMBER m_panMode NOTIFY changed)
  Q_PROPERTY(uint panCount MEMBER m_panCount NOTIFY changed)
  Q_PROPERTY(uint panStart MEMBER m_panStart NOTIFY changed)
  /// In milliseconds. With 0, only force peeks.
  Q_PROPERTY(int longPressTime MEMBER m_longPressTime NOTIFY changed)
  /// Whether what is below can be dragged, which a long press must then not prevent.
  Q_PROPERTY(bool mayDrag MEMBER m_mayDrag NOTIFY changed)
  Q_PROPERTY(bool silent MEMBER m_silent NOTIFY changed)

public:
  enum PanMode { NoPan, Value, Scrub, Neighbours };
  Q_ENUM(PanMode)

  explicit PeekArea(QQuickItem *parent = nullptr);
  QQmlListProperty<QuickAction> actions() { return {this, &m_actions}; }
  Q_INVOKABLE void cancel();

Q_SIGNALS:
  void shown();
  void dismissed();
  void opened();
  void panned(uint index, double value);
  void changed();

protected:
  void itemChange(ItemChange change, const ItemChangeData &data) override;
  void mousePressEvent(QMouseEvent *event) override;

private:
  friend class QuickView;
  void fill(Preview *preview);

  QuickView *m_view;
  QQmlComponent *m_preview = nullptr;
  QSizeF m_previewSize;
  QRectF m_sourceRect;
  QList<QuickAction *> m_actions;
  PanMode m_panMode = NoPan;
  uint m_panCount = 0;
  uint m_panStart = 0;
  int m_longPressTime = 500;
  bool m_mayDrag = false;
  bool m_silent = false;
};

// The types are registered by hand, as generated code would use private Qt and need a new build for each release.
class Plugin : public QQmlExtensionPlugin {
  Q_OBJECT
  Q_PLUGIN_METADATA(IID QQmlExtensionInterface_iid)

public:
  void registerTypes(const char *uri) override;
};

} // namespace PeekPop
