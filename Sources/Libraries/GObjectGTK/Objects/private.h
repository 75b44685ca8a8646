// What the C and the Swift of libpeekpop-gtk4 call each other by. It names no type of GTK, so that it compiles without GTK.

#pragma once

#include <glib.h>

// In C

void pp_gtk_leave_widget(gpointer controller);

// In Swift

void pp_gtk_attach(gpointer controller, gpointer widget);
void pp_gtk_refresh(gpointer controller);
void pp_gtk_detach(gpointer controller);
void pp_gtk_cancel(gpointer controller);
gboolean pp_gtk_is_peeking(gpointer controller);
gboolean pp_gtk_peek_at(gpointer controller, double x, double y);
void pp_gtk_set_source_range(gpointer widget, gpointer preview, int start, int end);
