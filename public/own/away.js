// Runs before the first paint, so that a link to a game does not show the author's page first.
document.documentElement.toggleAttribute("data-away", /^#\/./.test(location.hash));
