/** Matches the files that no game requires, which the site's owner may delete. */
export const OPTIONAL_PATH_PATTERN =
  /^(authors\/|fonts\/|media\/|starts\/|icon|manifest|site\.json|social|stars|embed\.js|base\.css|floor\.js|splash\.css)|-print\.html$/;
