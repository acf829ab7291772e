"""The arguments and logic of the modules that cephrack_compare runs too. Ansible ships no module with another."""
