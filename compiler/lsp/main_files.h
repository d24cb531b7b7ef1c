/* A piece is checked with the arguments and the theme that it is placed with, so a file of pieces
 * is best checked as part of a program that uses it. */
#ifndef LSP_MAIN_FILES_H
#define LSP_MAIN_FILES_H

#include "compiler/lsp/documents.h"

/* Gives each document the smallest program that has a structure and includes it, among the open
 * files and those in its folder and the two above. */
void find_main_files(editor *user);

#endif
