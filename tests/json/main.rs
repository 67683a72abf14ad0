//! Reading, canonical forms and digests.
