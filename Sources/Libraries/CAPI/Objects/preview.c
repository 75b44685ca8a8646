#include <math.h>

#include "private.h"
#include "properties.h"

struct _PeekPopPreview {
  GObject parent;
};

G_DEFINE_FINAL_TYPE(PeekPopPreview, peekpop_preview, G_TYPE_OBJECT)

static void peekpop_preview_class_init(PeekPopPreviewClass *class) {
  // clang-format off
  PP_PROPERTIES(class,
    PP_OBJECT("content", G_TYPE_OBJECT), PP_LENGTH("width", 320), PP_LENGTH("height", 240),
    PP_OFFSET("source-x"), PP_OFFSET("source-y"), PP_LENGTH("source-width", 0), PP_LENGTH("source-height", 0),
    g_param_spec_object("actions", NULL, NULL, G_TYPE_LIST_MODEL, PP_READABLE),
    PP_OBJECT("menu-model", G_TYPE_MENU_MODEL), PP_FLAG("actions-only", FALSE),
    PP_OBJECT("feedback", PEEKPOP_TYPE_FEEDBACK), PP_FLAG("silent", FALSE),
    PP_CHOICE("pan-mode", PEEKPOP_TYPE_PAN_MODE), PP_COUNT("pan-count", 0), PP_COUNT("pan-start", 0),
    PP_COUNT("pan-subrange-size", 8), PP_LENGTH("pan-margin", 40),
    PP_FLAG("pan-pins-start", FALSE), PP_FLAG("pan-pins-end", FALSE));
  // clang-format on
  PP_SIGNAL(class, "show", 0);
  PP_SIGNAL(class, "dismiss", 0);
  PP_SIGNAL(class, "open", 0);
  PP_SIGNAL(class, "pan-begin", 2, G_TYPE_UINT, G_TYPE_DOUBLE);
  PP_SIGNAL(class, "pan-update", 2, G_TYPE_UINT, G_TYPE_DOUBLE);
  PP_SIGNAL(class, "pan-index-changed", 2, G_TYPE_UINT, G_TYPE_DOUBLE);
  PP_SIGNAL(class, "pan-end", 2, G_TYPE_UINT, G_TYPE_DOUBLE);
}

static void peekpop_preview_init(PeekPopPreview *self) {
  g_value_take_object(pp_value(self, "actions"), g_list_store_new(PEEKPOP_TYPE_ACTION));
}

PeekPopPreview *peekpop_preview_new(void) { return g_object_new(PEEKPOP_TYPE_PREVIEW, NULL); }

static gboolean is_offset(double value) { return fabs(value) <= G_MAXFLOAT; }

static gboolean is_length(double value) { return value >= 0 && is_offset(value); }

void peekpop_preview_set_content(PeekPopPreview *self, gpointer content) {
  g_return_if_fail(PEEKPOP_IS_PREVIEW(self));
  g_return_if_fail(content == NULL || G_IS_OBJECT(content));
  g_object_set(self, "content", content, NULL);
}

void peekpop_preview_set_size(PeekPopPreview *self, double width, double height) {
  g_return_if_fail(PEEKPOP_IS_PREVIEW(self));
  g_return_if_fail(is_length(width) && is_length(height));
  g_object_set(self, "width", width, "height", height, NULL);
}

void peekpop_preview_set_source_rect(PeekPopPreview *self, double x, double y, double width, double height) {
  g_return_if_fail(PEEKPOP_IS_PREVIEW(self));
  g_return_if_fail(is_offset(x) && is_offset(y) && is_length(width) && is_length(height));
  g_object_set(self, "source-x", x, "source-y", y, "source-width", width, "source-height", height, NULL);
}

void peekpop_preview_set_pan(PeekPopPreview *self, PeekPopPanMode mode, guint count, guint start) {
  g_return_if_fail(PEEKPOP_IS_PREVIEW(self));
  g_return_if_fail(mode <= PEEKPOP_PAN_MODE_NEIGHBOURS);
  g_object_set(self, "pan-mode", mode, "pan-count", count, "pan-start", start, NULL);
}

PeekPopAction *peekpop_preview_add_action(PeekPopPreview *self, const char *title) {
  g_return_val_if_fail(PEEKPOP_IS_PREVIEW(self), NULL);
  g_return_val_if_fail(pp_is_text(title), NULL);
  return pp_append_action(self, title, 0);
}

void peekpop_preview_clear_actions(PeekPopPreview *self) {
  g_return_if_fail(PEEKPOP_IS_PREVIEW(self));
  g_autoptr(PeekPopPreview) kept = g_object_ref(self);
  g_list_store_remove_all(G_LIST_STORE(peekpop_preview_get_actions(kept)));
  g_object_notify(G_OBJECT(kept), "actions");
}

GListModel *peekpop_preview_get_actions(PeekPopPreview *self) {
  g_return_val_if_fail(PEEKPOP_IS_PREVIEW(self), NULL);
  return g_value_get_object(pp_value(self, "actions"));
}
