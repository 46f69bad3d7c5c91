//! Weapons in the robot's hand.
