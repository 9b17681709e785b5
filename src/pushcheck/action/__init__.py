"""The GitHub Action's check step. action.yml starts it through launch.py."""
