#include "properties.h"

static void free_value(gpointer value) {
  g_value_unset(value);
  g_free(value);
}

static GValue *stored_value(GObject *object, GParamSpec *spec) {
  GHashTable *values = g_object_get_data(object, "peekpop-properties");
  if (!values) {
    values = g_hash_table_new_full(NULL, NULL, NULL, free_value);
    g_object_set_data_full(object, "peekpop-properties", values, (GDestroyNotify)g_hash_table_unref);
  }
  GValue *value = g_hash_table_lookup(values, spec);
  if (!value) {
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the table owns it.
    value = g_value_init(g_new0(GValue, 1), spec->value_type);
    g_param_value_set_default(spec, value);
    g_hash_table_insert(values, spec, value);
  }
  return value;
}

void pp_set_property(GObject *object, G_GNUC_UNUSED guint id, const GValue *value, GParamSpec *spec) {
  if (G_VALUE_HOLDS_STRING(value) && g_value_get_string(value) && !pp_is_text(g_value_get_string(value))) {
    g_critical("%s:%s must be UTF-8", G_OBJECT_TYPE_NAME(object), spec->name);
    return;
  }
  GValue *stored = stored_value(object, spec);
  // Releasing the old value can run the app's code, so it comes last.
  GValue old = *stored;
  *stored = (GValue)G_VALUE_INIT;
  g_value_init(stored, spec->value_type);
  if (!G_VALUE_HOLDS_OBJECT(value)) {
    g_value_copy(value, stored);
  } else if (g_value_get_object(value)) {
    g_value_take_object(stored, g_object_ref_sink(g_value_get_object(value)));
  }
  g_value_unset(&old);
}

void pp_get_property(GObject *object, G_GNUC_UNUSED guint id, GValue *value, GParamSpec *spec) {
  g_value_copy(stored_value(object, spec), value);
}

GValue *pp_value(gpointer object, const char *name) {
  return stored_value(object, g_object_class_find_property(G_OBJECT_GET_CLASS(object), name));
}

void pp_install_properties(GObjectClass *class, GParamSpec **specs) {
  class->set_property = pp_set_property;
  class->get_property = pp_get_property;
  for (guint i = 0; specs[i]; i++) g_object_class_install_property(class, i + 1, specs[i]);
}

gboolean pp_first_object(G_GNUC_UNUSED GSignalInvocationHint *hint, GValue *result, const GValue *answer,
                         G_GNUC_UNUSED gpointer data) {
  g_value_copy(answer, result);
  return g_value_get_object(answer) == NULL;
}
