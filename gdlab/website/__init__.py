"""From the stored notebooks to a static web site."""
