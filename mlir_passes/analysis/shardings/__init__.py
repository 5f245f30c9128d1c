"""How values are split over the devices of a mesh, and what ops must send between them."""
