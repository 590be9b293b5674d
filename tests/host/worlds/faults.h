/* The calls by which the store alters the disk, replaced for the whole test program so that they
 * can be counted and made to fail. */
#pragma once
#include <stdbool.h>

/* Of the calls from now on, lets `spared` through and fails the next `count`. A write that fails
 * first writes half of its bytes. */
void faults_arm(long spared, long count);

/* Ends that, and returns how many calls failed. */
long faults_disarm(void);

/* The next `count` syncs of files each wait until all of them have begun. */
void faults_hold_syncs(long count);

/* Whether any file has been written since it was last synced. */
bool faults_has_unsynced_write(void);

/* Whether any file has been renamed while that was so. */
bool faults_renamed_before_a_sync(void);
