"""How a fit is shown and talked about: scenes, frames, diagnoses and comparisons."""
