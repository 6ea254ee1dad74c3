// Order through pipes and sockets.
#pragma once

// The caller has found a descriptor ready, so it follows what was sent before.
void descriptors_follow_senders(void);
