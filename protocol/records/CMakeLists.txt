target_sources(protocol PRIVATE
  base64.c draft.c encoding.c file_ops.c hints.c moves.c psq.c record.c review_op.c sgf_read.c
  sgf_write.c svg.c ../words/records.c)
