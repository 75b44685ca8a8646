#pragma once

// How libxml2's documents, elements, texts and attributes all begin. Its own headers would have the library linked, and
// its name differs between distributions.
struct xml_node {
  void *user_data;
  int type;
  const unsigned char *name;
  struct xml_node *children, *last, *parent, *next, *previous, *document;
  void *space;
  // Only elements and texts have these.
  const unsigned char *content;
  struct xml_node *attributes;
};

enum { XML_ELEMENT = 1, XML_TEXT = 3 };

// HTML_PARSE_RECOVER, NOERROR, NOWARNING and NONET.
static const int xml_quiet_and_offline = 1 | 1 << 5 | 1 << 6 | 1 << 11;
