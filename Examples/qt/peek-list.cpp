// A list whose rows have a preview, a pop and an action.

#include <QApplication>
#include <QLabel>
#include <QListWidget>
#include <peekpop-qt.h>

int main(int argc, char **argv) {
  const QApplication app(argc, argv);
  QListWidget list;
  list.addItems({"Mercury", "Venus", "Earth", "Mars"});
  list.setStyleSheet("QListWidget::item { height: 60px }");
  list.setWindowTitle("Planets");
  list.resize(400, 400);

  PeekPop::Peeks peeks(&list);
  QObject::connect(&peeks, &PeekPop::Peeks::prepareItem, [&](PeekPop::Preview *preview, const QModelIndex &index) {
    QListWidgetItem *item = list.item(index.row());
    preview->setContent(new QLabel("All about " + item->text()));
    preview->setSize({240, 120});
    QObject::connect(preview, &PeekPop::Preview::opened, [&list, item] { list.setWindowTitle(item->text()); });
    QObject::connect(preview->addAction("Remove"), &PeekPop::Action::triggered, [item] { delete item; });
  });

  list.show();
  return QApplication::exec();
}
