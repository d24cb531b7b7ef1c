/* A progress bar on standard error, when that is a terminal and the work is slow. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

void show_progress(double share_done);
/* Wipes the bar, if there is one. */
void end_progress(void);

#endif
