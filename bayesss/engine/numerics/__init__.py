"""Roots, quadrature and interpolation on arrays. No statistics."""
