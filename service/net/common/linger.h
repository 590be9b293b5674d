/* The polite end of a connection that has been refused. */
#pragma once

/* Stops sending, and reads past what the client still sends, for a few seconds at most. To close
 * with bytes unread would reset the connection, and the client might never see why. */
void linger_until_quiet(int fd);
