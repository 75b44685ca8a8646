// A button with a preview and nested actions, which says what happens to it.

#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <peekpop-qt.h>

class Button : public QPushButton {
  void keyPressEvent(QKeyEvent *event) override {
    if (!event->text().isEmpty()) qWarning("said key %s", qPrintable(event->text()));
  }
};

int main(int argc, char **argv) {
  const QApplication app(argc, argv);
  Button button;
  button.setStyleSheet("background: white; border: none");
  button.setWindowTitle("Button");
  button.resize(400, 400);
  QObject::connect(&button, &QPushButton::clicked, [] { qWarning("said clicked"); });

  auto *peeks = new PeekPop::Peeks(&button);
  peeks->setLongPressTime(0);
  QObject::connect(peeks, &PeekPop::Peeks::prepare, [peeks](PeekPop::Preview *preview) {
    preview->setContent(new QLabel("A preview"));
    preview->addAction("Group")->addAction("Inner");
    QObject::connect(preview->addAction("Remove"), &PeekPop::Action::triggered, [peeks] {
      delete peeks;
      qWarning("said removed");
    });
  });

  button.show();
  return QApplication::exec();
}
