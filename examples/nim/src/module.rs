ashdeck::export_catalog!(ashdeck_nim::catalog());
