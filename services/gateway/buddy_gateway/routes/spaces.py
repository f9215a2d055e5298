"""A whole space: its archive, and its end."""

from fastapi import APIRouter

router = APIRouter(prefix="/api", tags=["spaces"])
