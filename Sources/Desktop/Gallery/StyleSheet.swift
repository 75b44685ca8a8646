let styleSheet = """
  .page { padding: 20px; }
  .heading { font-weight: bold; }
  .large-heading { font-weight: 800; font-size: 20px; }
  .quiet { color: alpha(@theme_fg_color, 0.65); }
  .padded { padding: 12px 14px; }
  .rounded { border-radius: 10px; }
  .card {
    border-radius: 12px;
    background: @theme_base_color;
    box-shadow: 0 0 0 1px rgba(0, 0, 0, 0.06), 0 1px 4px rgba(0, 0, 0, 0.12);
  }
  .avatar { border-radius: 50%; }
  .liked { color: #e01b54; }
  .post-text link { color: #3584e4; font-weight: bold; text-decoration: none; }
  button.bare { padding: 0; border: none; background: none; box-shadow: none; outline-offset: -3px; }
  button.bare.rounded { border-radius: 10px; outline-offset: 1px; }
  button.inline { min-height: 0; color: #3584e4; }
  button.app { padding: 10px 4px; border-radius: 12px; }
  button.app:hover { background: alpha(@theme_fg_color, 0.07); }
  flowboxchild { padding: 0; }
  .status {
    padding: 6px 20px;
    border-top: 1px solid alpha(@theme_fg_color, 0.12);
    color: alpha(@theme_fg_color, 0.7);
  }
  """
