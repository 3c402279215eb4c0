"""The catalogues: how they are made from the source, compiled and checked."""
