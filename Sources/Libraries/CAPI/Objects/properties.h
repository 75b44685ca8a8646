// Properties that are only stored. The Swift side reads them.

#pragma once

#include <glib-object.h>

#define PP_WRITABLE (G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS)
#define PP_FIXED (PP_WRITABLE | G_PARAM_CONSTRUCT_ONLY)
#define PP_READABLE (G_PARAM_READABLE | G_PARAM_STATIC_STRINGS)

#define PP_TEXT(name) g_param_spec_string(name, NULL, NULL, NULL, PP_WRITABLE)
#define PP_FLAG(name, fallback) g_param_spec_boolean(name, NULL, NULL, fallback, PP_WRITABLE)
#define PP_COUNT(name, fallback) g_param_spec_uint(name, NULL, NULL, 0, G_MAXUINT, fallback, PP_WRITABLE)
#define PP_LENGTH(name, fallback) g_param_spec_double(name, NULL, NULL, 0, G_MAXFLOAT, fallback, PP_WRITABLE)
#define PP_OFFSET(name) g_param_spec_double(name, NULL, NULL, -G_MAXFLOAT, G_MAXFLOAT, 0, PP_WRITABLE)
#define PP_CHOICE(name, type) g_param_spec_enum(name, NULL, NULL, type, 0, PP_WRITABLE)
#define PP_OBJECT(name, type) g_param_spec_object(name, NULL, NULL, type, PP_WRITABLE)

#define PP_SIGNAL(class, name, ...)                                                                                    \
  g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, __VA_ARGS__)

// A signal whose first handler to return an object wins.
#define PP_QUESTION(class, name, ...)                                                                                  \
  g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, pp_first_object, NULL, NULL, __VA_ARGS__)

#define PP_PROPERTIES(class, ...) pp_install_properties(G_OBJECT_CLASS(class), (GParamSpec *[]){__VA_ARGS__, NULL})

void pp_install_properties(GObjectClass *class, GParamSpec **specs);
void pp_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec);
void pp_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec);

// Where a property is stored. Writing there notifies nobody.
GValue *pp_value(gpointer object, const char *name);

gboolean pp_first_object(GSignalInvocationHint *hint, GValue *result, const GValue *answer, gpointer data);

static inline gboolean pp_is_text(const char *text) { return text && g_utf8_validate(text, -1, NULL); }
