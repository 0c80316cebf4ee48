"""From lesson sources to stored notebooks."""
