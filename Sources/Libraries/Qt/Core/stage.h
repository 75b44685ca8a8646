#pragma once

#include <QIcon>
#include <QList>
#include <QPainter>
#include <QRectF>

namespace PeekPop {

/// What a peek looks like, in its window's coordinates. Widgets and Qt Quick paint it alike.
struct Stage {
  struct Row {
    QString title;
    QIcon icon;
    /// A check mark or an arrow at its end.
    QString mark;
    bool isDestructive = false;
  };

  QSizeF window;
  QRectF source;
  /// The size that the content wants. Invalid while there is no preview.
  QSizeF wanted;
  /// Each from 0 to 1: how near the peek is, how far the preview has grown, and how near the pop is.
  double hint = 0;
  double growth = 0;
  double commit = 0;
  bool hasActions = false;
  /// Where a pan has got to.
  QString position;
  QList<Row> rows;
  int highlighted = -1;

  /// Where the content goes.
  QRectF content() const;
  /// -1 for none.
  int rowAt(const QPointF &point) const;
  void paint(QPainter &painter) const;

private:
  QRectF room() const;
  QRectF fit(const QRectF &rect) const;
  QRectF card() const;
  QRectF list() const;
  QSizeF listSize() const;
  int visibleRows() const;
  int firstRow() const;
  void paintRow(QPainter &painter, int index, const QRectF &frame) const;
};

} // namespace PeekPop
