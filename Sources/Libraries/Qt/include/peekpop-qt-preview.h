#pragma once

#include <QList>
#include <QObject>
#include <QPointer>
#include <QRectF>

struct _PeekPopPreview;

namespace PeekPop {

/// Something to do with an item, offered under its preview. With actions of its own it is a group.
class Q_DECL_EXPORT Action : public QObject {
  Q_OBJECT
  Q_PROPERTY(QString title MEMBER m_title NOTIFY changed)
  /// The name of an icon of the theme.
  Q_PROPERTY(QString iconName MEMBER m_iconName NOTIFY changed)
  Q_PROPERTY(bool checked MEMBER m_checked NOTIFY changed)
  Q_PROPERTY(bool destructive MEMBER m_destructive NOTIFY changed)

public:
  explicit Action(QObject *parent = nullptr);

  Action *addAction(const QString &title);
  void setTitle(const QString &title);
  void setIconName(const QString &name);
  void setChecked(bool checked);
  void setDestructive(bool destructive);

Q_SIGNALS:
  /// The user chose the action, and the preview has been dismissed.
  void triggered();
  void changed();

private:
  friend class Preview;
  QString m_title;
  QString m_iconName;
  bool m_checked = false;
  bool m_destructive = false;
};

/// An item that can be peeked at. The library makes one for each press, and deletes it some time after.
///
/// It counts once it has a size, content or an action. All but the pan may change while it shows.
class Q_DECL_EXPORT Preview : public QObject {
  Q_OBJECT

public:
  /// What moving sideways does.
  enum class Pan { None, Value, Scrub, Neighbours };
  Q_ENUM(Pan)

  ~Preview() override;

  /// Takes over a widget without a parent. Sharp clicks ask for a preview too, so make costly content in `shown`.
  void setContent(QObject *content);
  /// By default, the content's size hint.
  void setSize(const QSizeF &size);
  /// The part of the view that stays bright, and that the preview grows out of.
  void setSourceRect(const QRectF &rect);
  /// Makes the preview only a list of actions. Sliding to one and letting go runs it.
  void setActionsOnly(bool actionsOnly);
  /// Keeps the pad from ticking during this press.
  void setSilent(bool silent);
  void setPan(Pan mode, uint count = 0, uint start = 0);
  Action *addAction(const QString &title);
  /// Offers an action that stays the caller's.
  void addAction(Action *action);
  void clearActions();

  QObject *content() const;
  QSizeF size() const;
  QRectF sourceRect() const;
  bool isActionsOnly() const;

Q_SIGNALS:
  void shown();
  /// It comes before `opened`, and before an action runs.
  void dismissed();
  /// The press has popped.
  void opened();
  /// `value` is how far across its window the finger is, from 0 to 1.
  void panned(uint index, double value);
  void changed();

private:
  friend class View;
  explicit Preview(_PeekPopPreview *handle);
  void copyActions();
  void copyAction(Action *action, void *copy);

  _PeekPopPreview *m_handle;
  QPointer<QObject> m_content;
  QList<QPointer<Action>> m_actions;
  QSizeF m_size;
  QRectF m_source;
  bool m_actionsOnly = false;
};

} // namespace PeekPop
