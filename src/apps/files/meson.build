sources += files('file.c', 'folder.c', 'inputs.c', 'record.c', 'staging.c')
