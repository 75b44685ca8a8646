#include "stage.h"

#include <QGuiApplication>
#include <QPainterPath>
#include <QPalette>
#include <algorithm>

namespace PeekPop {

namespace {

constexpr double margin = 20;
constexpr double gap = 10;
constexpr double radius = 12;
constexpr double padding = 6;
constexpr double listWidth = 240;
constexpr double iconSize = 16;

double rowHeight() { return QFontMetricsF(QGuiApplication::font()).height() + 20; }

QRectF around(const QPointF &center, const QSizeF &size) {
  return {center - QPointF(size.width(), size.height()) / 2, size};
}

QRectF grown(const QRectF &rect, double pixels) { return rect.adjusted(-pixels, -pixels, pixels, pixels); }

} // namespace

QRectF Stage::room() const {
  return {QPointF(margin, margin), (window - QSizeF(2 * margin, 2 * margin)).expandedTo({1, 1})};
}

QRectF Stage::fit(const QRectF &rect) const {
  const double x = std::max(room().left(), std::min(rect.x(), room().right() - rect.width()));
  const double y = std::max(room().top(), std::min(rect.y(), room().bottom() - rect.height()));
  return {QPointF(x, y).toPoint(), rect.size()};
}

int Stage::visibleRows() const {
  const int fitting = std::max(1, static_cast<int>(room().height() * 0.75 / rowHeight()));
  return std::min(static_cast<int>(rows.size()), fitting);
}

// A list that is too long scrolls to show the row after the highlighted one.
int Stage::firstRow() const {
  return std::clamp(highlighted + 2 - visibleRows(), 0, static_cast<int>(rows.size()) - visibleRows());
}

QSizeF Stage::listSize() const { return {std::min(listWidth, room().width()), visibleRows() * rowHeight()}; }

// Over its source. With a list below, it moves up to make room, and shrinks if that is not enough.
QRectF Stage::card() const {
  const double below = rows.isEmpty() ? 0 : listSize().height() + gap;
  const QSizeF size = (wanted + QSizeF(2 * padding, 2 * padding)).boundedTo(room().size() - QSizeF(0, below));
  return {fit(around(source.center(), size + QSizeF(0, below))).topLeft(), size};
}

QRectF Stage::list() const {
  const QRectF above = wanted.isValid() ? card() : source;
  QRectF frame(QPointF(above.center().x() - listSize().width() / 2, above.bottom() + gap), listSize());
  // A list by itself must not cover the finger, where letting go would run an action.
  if (!wanted.isValid() && frame.bottom() > room().bottom()) frame.moveBottom(source.top() - gap);
  return fit(frame);
}

QRectF Stage::content() const { return grown(card(), -padding); }

int Stage::rowAt(const QPointF &point) const {
  if (rows.isEmpty() || !list().contains(point)) return -1;
  return firstRow() + std::min(visibleRows() - 1, static_cast<int>((point.y() - list().top()) / rowHeight()));
}

void Stage::paint(QPainter &painter) const {
  const QPalette palette = QGuiApplication::palette();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  QPainterPath scrim;
  scrim.addRect(QRectF({0, 0}, window));
  if (!wanted.isValid()) scrim.addRoundedRect(grown(source, 4 * hint), padding, padding);
  painter.fillPath(scrim, QColor::fromRgbF(0, 0, 0, static_cast<float>(0.25 * hint + 0.3 * growth)));
  painter.setBrush(palette.window());
  if (wanted.isValid()) {
    const QRectF goal = grown(card(), 6 * commit);
    const QRectF frame(source.topLeft() + (goal.topLeft() - source.topLeft()) * growth,
                       source.size() + (goal.size() - source.size()) * growth);
    painter.drawRoundedRect(frame, radius, radius);
    // A handle says that sliding up reveals more.
    if (hasActions && rows.isEmpty())
      painter.drawRoundedRect(around({frame.center().x(), frame.top() - 9}, {36, 4}), 2, 2);
    painter.setPen(Qt::white);
    if (rows.isEmpty())
      painter.drawText(QRectF(frame.bottomLeft(), QSizeF(frame.width(), margin)), Qt::AlignCenter, position);
    painter.setPen(Qt::NoPen);
  }
  if (rows.isEmpty()) return;
  QPainterPath outline;
  outline.addRoundedRect(list(), radius, radius);
  painter.drawPath(outline);
  painter.setClipPath(outline);
  for (int place = 0; place < visibleRows(); ++place) {
    paintRow(painter, firstRow() + place, {list().x(), list().y() + place * rowHeight(), list().width(), rowHeight()});
  }
}

void Stage::paintRow(QPainter &painter, int index, const QRectF &frame) const {
  const QPalette palette = QGuiApplication::palette();
  const Row &row = rows[index];
  const QColor warning = palette.window().color().lightness() < 128 ? QColor(0xff938c) : QColor(0xc01c28);
  QColor colour = row.isDestructive ? warning : palette.windowText().color();
  if (index == highlighted) {
    painter.fillRect(frame, palette.highlight());
    colour = palette.highlightedText().color();
  }
  const bool isMirrored = QGuiApplication::isRightToLeft();
  const Qt::Alignment start = (isMirrored ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter | Qt::AlignAbsolute;
  const Qt::Alignment end = (isMirrored ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter | Qt::AlignAbsolute;
  const QRectF inner = frame.adjusted(radius, 0, -radius, 0);
  const double indent = row.icon.isNull() ? 0 : iconSize + gap;
  const QRectF text = isMirrored ? inner.adjusted(iconSize, 0, -indent, 0) : inner.adjusted(indent, 0, -iconSize, 0);
  row.icon.paint(&painter, inner.adjusted(0, gap, 0, -gap).toRect(), start);
  painter.setPen(colour);
  painter.drawText(text, painter.fontMetrics().elidedText(row.title, Qt::ElideRight, static_cast<int>(text.width())),
                   start);
  painter.drawText(inner, row.mark, end);
}

} // namespace PeekPop
