// A zip of the first release has hashed style sheets, which its index.html references by name.

/** Matches the path of one of those style sheets. */
export const FIRST_STYLE =
  /^(\.\/)?(base|home|play|trays|board|records|motion|library|learn|coach|prose|embed)-[\da-f]+\.css$/;
